package dev.agentlaunchpad.board.cli;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.impl.PostgresCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Each runner has its own clone. They share a PostgreSQL board, and a remote with a teammate. */
@EnabledOnOs(OS.LINUX)
class TeamSoakIT extends RunSoak {
  private String state;

  @Override
  Board openBoard(Path project) {
    PostgresCluster cluster = PostgresCluster.shared();
    state = cluster.url(cluster.newDatabase(""));
    return Boards.builder().state(state).createIfMissing(true).open();
  }

  @Override
  Site prepare(Path project, Processes ofPerson) throws Exception {
    processes.variables.put("STATE_FILE", state);
    RunSoakTeammate teammate = new RunSoakTeammate(folder, project, plan, board, ofPerson);
    teammate.moveIn();
    Path remote = teammate.makeRemote(script("remote-update.sh"));
    List<Path> clones = List.of(teammate.cloneAs("one"), teammate.cloneAs("other"));
    return new Site(teammate, remote, clones, List.of("--push"));
  }

  /** A run that starts while the remote is away is refused. */
  @Override
  String expectedErrors() {
    return "(.*Git cannot (fetch from|push to) origin.*link' does not appear to be a git.*\n)?";
  }

  @Override
  Map<String, Long> leftToChance() throws IOException {
    long landed =
        events().stream()
            .filter(event -> event.type() == EventType.APPROVED && event.gate() == Gate.LAND)
            .filter(
                event ->
                    !cloneOf(event.actor())
                        .equals(cloneOf(board.status(event.taskId()).submission().agentId())))
            .count();
    long resumed = lines("resumed").size();
    return Map.of("resumed in the other clone", resumed, "landed from the other clone", landed);
  }

  private static String cloneOf(String agentId) {
    return agentId.substring(0, agentId.lastIndexOf('/'));
  }
}
