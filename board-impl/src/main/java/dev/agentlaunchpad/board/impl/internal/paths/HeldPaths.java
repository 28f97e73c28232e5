package dev.agentlaunchpad.board.impl.internal.paths;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of paths and globs, which tells whether another may name the same file as one
 * of them. It works on the text alone, since the files need not exist yet, and answers yes wherever
 * the text leaves a doubt.
 *
 * <p>Each path is read once and indexed by its {@link FixedCharacters}, which rule out most of them
 * at once; only the rest are compared in full.
 */
public final class HeldPaths {
  /** One reading of the path at this position in the list. */
  private record Reading(int position, PathPattern pattern) {}

  private final List<Reading> readings = new ArrayList<>();
  private final Map<String, BitSet> byAnchor = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final @Nullable Place[] places = new Place[FixedCharacters.PLACES];

  public HeldPaths(List<String> paths) {
    for (int position = 0; position < paths.size(); position++) {
      for (PathPattern pattern : PathPattern.readings(paths.get(position))) {
        int reading = readings.size();
        readings.add(new Reading(position, pattern));
        byAnchor.computeIfAbsent(pattern.anchor(), anchor -> new BitSet()).set(reading);
        FixedCharacters.forEach(pattern, (place, code) -> index(reading, place, code));
      }
    }
    for (Place place : places) {
      if (place != null) {
        place.invert();
      }
    }
  }

  /** The first accepted position whose path may overlap this one, or -1. */
  public int firstOverlap(String path, IntPredicate accepted) {
    int first = -1;
    int end = readings.size();
    for (PathPattern pattern : PathPattern.readings(path)) {
      BitSet apart = ruledOut(pattern);
      for (int i = apart.nextClearBit(0); i < end; i = apart.nextClearBit(i + 1)) {
        Reading held = readings.get(i);
        if (accepted.test(held.position()) && pattern.mayMeet(held.pattern())) {
          first = held.position();
          end = i;
        }
      }
    }
    return first;
  }

  private BitSet ruledOut(PathPattern pattern) {
    BitSet apart = new BitSet();
    BitSet sameAnchor = byAnchor.get(pattern.anchor());
    if (sameAnchor != null) {
      FixedCharacters.forEach(
          pattern,
          (index, code) -> {
            Place place = places[index];
            if (place != null) {
              apart.or(requireNonNullElse(place.byCode[code], place.all));
            }
          });
      apart.and(sameAnchor);
    }
    return apart;
  }

  private void index(int reading, int index, int code) {
    Place place = requireNonNullElseGet(places[index], Place::new);
    places[index] = place;
    BitSet same = requireNonNullElseGet(place.byCode[code], BitSet::new);
    place.byCode[code] = same;
    same.set(reading);
    place.all.set(reading);
  }

  /** The readings that have a fixed character at one place. */
  private static final class Place {
    final BitSet all = new BitSet();

    /** Those that have each code; after {@link #invert}, those that have another. */
    final @Nullable BitSet[] byCode = new BitSet[FixedCharacters.CODES];

    void invert() {
      for (BitSet same : byCode) {
        if (same != null) {
          same.xor(all);
        }
      }
    }
  }
}
