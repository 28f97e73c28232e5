package dev.agentlaunchpad.board.runner.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PermissionsTest {
  private final Permissions permissions =
      Permissions.of(
          "npm test 2>&1 && node --test test/*.js; make -j$(nproc) >log", List.of("cargo *"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "npm test",
        "npm test -- -t 'a; b' 2>&1 | tail -5",
        "node --test test/*.js",
        "node --test test/a.js",
        "make -j$(nproc) >log",
        "cargo build",
        "git diff HEAD~1",
        "mv a b && rm -r src/old"
      })
  void allows(String line) {
    assertThat(permissions.allows(line)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "npm install",
        "npm tests",
        "npm test; npm install",
        "npm test\nnpm install",
        "npm test # '\nnpm install # '",
        "npm test $(id)",
        "npm test `id`",
        "git diff >out",
        "git push",
        "rm ../a",
        "rm '/a'",
        "mv a ~",
        "cd && rm a"
      })
  void denies(String line) {
    assertThat(permissions.allows(line)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"npm install x && chmod +x run.sh", "python3 -c 'print(1)'", "rm /a/b"})
  void theSuggestedPatternsAllowWhatWasDenied(String line) {
    assertThat(Permissions.of(null, Permissions.toAllow(line)).allows(line)).isTrue();
  }
}
