package dev.agentlaunchpad.board.impl.internal.engine;

import dagger.BindsInstance;
import dagger.Component;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.spi.RepositoryChecker;
import dev.agentlaunchpad.board.spi.Store;
import javax.inject.Singleton;

/** Wires one board. */
@Singleton
@Component
public interface EngineComponent {
  static Board open(Settings settings, Store store, RepositoryChecker repositories) {
    return DaggerEngineComponent.factory().create(settings, store, repositories).board().start();
  }

  WiredBoard board();

  /** Takes what the builder chose. */
  @Component.Factory
  interface Factory {
    EngineComponent create(
        @BindsInstance Settings settings,
        @BindsInstance Store store,
        @BindsInstance RepositoryChecker repositories);
  }
}
