package dev.agentlaunchpad.board.impl.internal.snapshot;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Numbers ids in the order first seen, in far less memory than a map of strings takes. */
final class IdNumbers {
  /** Random, so that no file's ids collide every time. */
  private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

  private final StringBuilder joined = new StringBuilder();

  /** Where each id starts in the joined text, and so where the one before it ends. */
  private int[] starts = new int[16];

  /** An open hash table of numbers plus one, at most half full. */
  private int[] slots = new int[32];

  private int count;

  int count() {
    return count;
  }

  /** The id's number; a new id gets the next. */
  int numberOf(String id) {
    int slot = slotOf(id);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    slots[slot] = ++count;
    starts[count] = joined.append(id).length();
    if (count + 1 == starts.length) {
      grow();
    }
    return count - 1;
  }

  String id(int number) {
    return joined.substring(starts[number], starts[number + 1]);
  }

  private void grow() {
    starts = Arrays.copyOf(starts, 2 * starts.length);
    slots = new int[2 * starts.length];
    for (int number = 0; number < count; number++) {
      slots[slotOf(id(number))] = number + 1;
    }
  }

  private int slotOf(String id) {
    long hash = 1;
    for (int i = 0; i < id.length(); i++) {
      hash = (hash + id.charAt(i)) * multiplier;
      hash ^= hash >>> 32;
    }
    int slot = (int) hash & (slots.length - 1);
    while (slots[slot] != 0 && !id(slots[slot] - 1).equals(id)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
