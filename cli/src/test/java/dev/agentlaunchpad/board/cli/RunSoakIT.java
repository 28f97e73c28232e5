package dev.agentlaunchpad.board.cli;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.impl.BoardFolder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Both runners land on a branch that a person has checked out. */
@EnabledOnOs(OS.LINUX)
class RunSoakIT extends RunSoak {
  @Override
  Board openBoard(Path project) throws Exception {
    return BoardFolder.create(project).builder().createIfMissing(true).open();
  }

  @Override
  Site prepare(Path project, Processes ofPerson) throws Exception {
    RunSoakPerson person = new RunSoakPerson(folder, project, plan, board, ofPerson);
    person.moveIn();
    return new Site(person, project, List.of(project, project), List.of());
  }
}
