package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The person's checkout has no room for a large file while the file $T/full exists. */
class FullDiskTest extends OnAProject {
  private static final String GROW =
      "echo new >first; touch fresh; rm gone; seq 100000 >large; echo new >last";

  @BeforeEach
  void fillTheDisk() throws Exception {
    commit("for file in first gone large last; do echo old >$file; done");
    sh("echo mine >shared; touch $T/full");
    install(
        "git",
        """
        #!/bin/sh
        place=$PWD
        for word; do
          [ "$previous" = -C ] && place=$word
          case $word in
            --work-tree=*) place=${word#*=} ;;
            merge | read-tree) moves=yes ;;
          esac
          previous=$word
        done
        if [ -e $T/full ] && [ "$moves" ] && [ "$place" = $P ]; then
          trap '' XFSZ
          ulimit -f 64
        fi
        exec %s "$@"
        """
            .formatted(sh("command -v git")));
    add("a");
  }

  @Test
  void thePersonsFilesStayWhole() throws Exception {
    runUntilIdle(runner(GROW)).stop();
    assertThat(sh("git status --porcelain")).isEqualTo("M shared");
    assertThat(sh("cat first gone large last shared")).isEqualTo("old\nold\nold\nold\nmine");
  }

  @Test
  void theWorkLandsOnceThereIsRoom() throws Exception {
    Running running = runUntilIdle(runner(GROW));
    assertThat(sh("git show main:large")).isEqualTo("old");
    sh("rm $T/full");
    assertThat(running.finish()).isTrue();
    assertTheCheckoutHasTheWork();
  }

  @Test
  void theNextRunLandsTheWork() throws Exception {
    runUntilIdle(runner(GROW)).stop();
    sh("rm $T/full");
    assertAllLands(runner(GROW));
    assertTheCheckoutHasTheWork();
  }

  private void assertTheCheckoutHasTheWork() throws Exception {
    assertThat(sh("git status --porcelain")).isEqualTo("M shared");
    assertThat(sh("tail -1 large; cat shared")).isEqualTo("100000\nmine");
  }
}
