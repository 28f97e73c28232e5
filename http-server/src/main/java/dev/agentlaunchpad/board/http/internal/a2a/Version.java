package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.internal.Wire;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** A version of the protocol. */
enum Version {
  V1_0("1.0"),
  V0_3("0.3");

  /** The header, and the query parameter, that names the version. */
  static final String PARAMETER = "A2A-Version";

  private final String number;

  Version(String number) {
    this.number = number;
  }

  String number() {
    return number;
  }

  /** The version of this number, which may have a patch level. */
  static Optional<Version> find(String number) {
    return Arrays.stream(values())
        .filter(version -> number.matches(Pattern.quote(version.number) + "(\\.[0-9]+)?"))
        .findFirst();
  }

  static Version of(String number) {
    return find(number)
        .orElseThrow(
            () ->
                ErrorKind.VERSION_NOT_SUPPORTED.because(
                    PARAMETER + " " + Wire.clip(number, 20) + " is not served; use 1.0 or 0.3."));
  }

  String mediaType() {
    return this == V1_0 ? "application/a2a+json" : "application/json";
  }
}
