package dev.agentlaunchpad.board.impl.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.impl.internal.snapshot.ShapeNames.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okio.ByteString;
import org.junit.jupiter.api.Test;

class ShapeNamesTest {
  /** The counts are those of unlabelled graphs, so one too many or too few is a wrong answer. */
  @Test
  void everyShapeOfLookAlikesHasNamesOfItsOwn() {
    assertThat(shapes(5, (from, to) -> from > to)).as("acyclic, five nodes").isEqualTo(302);
    assertThat(shapes(4, (from, to) -> !from.equals(to))).as("directed, four nodes").isEqualTo(218);
  }

  @Test
  void ringsOfEqualSizeInAllDifferEvenUnderOneRoot() {
    assertThat(names(9, rings(4))).isNotEqualTo(names(9, rings(2, 2)));
    assertThat(names(11, rings(2, 3))).isEqualTo(names(11, rings(3, 2)));
  }

  @Test
  void aLongChainOfLookAlikesGetsANameForEach() {
    List<int[]> chain = IntStream.range(1, 50_000).mapToObj(i -> new int[] {i, i - 1}).toList();
    assertThat(new HashSet<>(names(50_000, chain)).size()).isEqualTo(50_000);
  }

  /** Each upper node needs two lower ones, all the way round; node 0 needs every upper one. */
  private static List<int[]> rings(int... sizes) {
    List<int[]> edges = new ArrayList<>();
    int first = 1;
    for (int size : sizes) {
      for (int i = 0; i < size; i++) {
        edges.add(new int[] {0, first + i});
        edges.add(new int[] {first + i, first + size + i});
        edges.add(new int[] {first + i, first + size + (i + 1) % size});
      }
      first += 2 * size;
    }
    return edges;
  }

  private static int shapes(int size, BiFunction<Integer, Integer, Boolean> allowed) {
    List<int[]> possible =
        IntStream.range(0, size * size)
            .mapToObj(i -> new int[] {i / size, i % size})
            .filter(edge -> allowed.apply(edge[0], edge[1]))
            .toList();
    Set<List<ByteString>> shapes = new HashSet<>();
    for (long chosen = 0; chosen < 1L << possible.size(); chosen++) {
      shapes.add(
          names(
              size, BitSet.valueOf(new long[] {chosen}).stream().mapToObj(possible::get).toList()));
    }
    return shapes.size();
  }

  private static List<ByteString> names(int size, List<int[]> edges) {
    List<Node> nodes = Stream.generate(() -> new Node(new Hash().finish())).limit(size).toList();
    edges.forEach(edge -> nodes.get(edge[0]).link('d', nodes.get(edge[1])));
    ShapeNames.settle(nodes);
    return nodes.stream().map(Node::name).sorted().toList();
  }
}
