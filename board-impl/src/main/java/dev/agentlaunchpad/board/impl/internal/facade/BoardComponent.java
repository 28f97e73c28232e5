package dev.agentlaunchpad.board.impl.internal.facade;

import dagger.BindsInstance;
import dagger.Component;
import dagger.Module;
import dagger.Provides;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardStore;
import dev.agentlaunchpad.board.impl.internal.ledger.Definitions;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksFileFeed;
import dev.agentlaunchpad.board.spi.RepositoryChecker;
import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Path;
import javax.inject.Singleton;

/** Wires one board. */
@Singleton
@Component(modules = BoardComponent.Sources.class)
public interface BoardComponent {
  public static Board open(BoardSettings settings, Store store, RepositoryChecker repositories) {
    return DaggerBoardComponent.factory().create(settings, store, repositories).board().start();
  }

  public WiredBoard board();

  /** Takes what the builder chose. */
  @Component.Factory
  interface Factory {
    BoardComponent create(
        @BindsInstance BoardSettings settings,
        @BindsInstance Store store,
        @BindsInstance RepositoryChecker repositories);
  }

  /** Chooses where tasks are defined. */
  @Module
  interface Sources {
    @Provides
    @Singleton
    static Definitions definitions(BoardStore store, BoardSettings settings) {
      Path file = settings.tasksFile();
      return file == null ? new Definitions() {} : new TasksFileFeed(file, store, settings);
    }
  }
}
