package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Work that changes what judges it gets a review. */
class ProtectionTest extends OnAProject {
  @BeforeEach
  void makeFiles() throws Exception {
    install("npm", "#!/bin/sh\n");
    install("make", "#!/bin/sh\n");
    install("edit", "#!/bin/sh\nsed \"$1\" \"$2\" >$T/edited; cat $T/edited >\"$2\"\n");
    commit(
        """
        mkdir -p ci src tests .githooks .github/workflows
        echo 'sh ci/lint.sh; test ! -e broken' >check.sh; chmod +x check.sh
        for file in ci/lint.sh ci/other.sh setup.sh Makefile taskboard.yaml src/app.js src/db.js \\
            .githooks/pre-push .github/workflows/ci.yml; do echo "# $file" >$file; done
        seq 20 >tests/test_app.py; seq 30 >src/app.test.js
        git config core.hooksPath .githooks
        echo '{"version": "1.0.0", "scripts": {"test": "jest && npm run lint", "lint": "eslint", "start": "serve"}}' >package.json""");
    add("a");
  }

  @Test
  void aRewrittenCheckDoesNotLandUnreviewed() throws Exception {
    runUntilIdle(runner("touch broken; echo 'exit 0' >check.sh").check("./check.sh"));
    assertThat(filesOn("main")).doesNotContain("broken");
    assertThat(board.status("a").gate()).isEqualTo(Gate.REVIEW);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sh check.sh  | check.sh                 | echo true >>check.sh
          sh check.sh  | ci/lint.sh               | echo true >>ci/lint.sh
          npm test     | package.json             | edit s/jest/true/ package.json
          npm test     | package.json             | edit s/eslint/true/ package.json
          npm run lint | package.json             | edit s/eslint/true/ package.json
          make test    | Makefile                 | echo test: >>Makefile
          true         | taskboard.yaml           | echo >>taskboard.yaml
          true         | .githooks/pre-push       | echo true >>.githooks/pre-push
          true         | .github/workflows/ci.yml | rm .github/workflows/ci.yml
          true         | .github/workflows/cd.yml | touch .github/workflows/cd.yml
          true         | tests/test_app.py        | rm tests/test_app.py
          true         | src/app.test.js          | rm src/app.test.js
          """)
  void aChangeToWhatJudgesTheWorkGetsAReview(String check, String file, String agent)
      throws Exception {
    assertReviewedFor(file, runner(agent).check(check));
  }

  @Test
  void aChangeToTheSetupsScriptGetsAReview() throws Exception {
    assertReviewedFor("setup.sh", runner("echo true >>setup.sh").setup("sh setup.sh"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sh check.sh      | echo true >>ci/other.sh
          ls new.txt; true | touch new.txt
          npm test         | edit s/1.0.0/1.1.0/ package.json
          npm test         | edit s/serve/node/ package.json
          true             | edit s/jest/true/ package.json
          true             | echo test: >>Makefile
          true             | echo 21 >>tests/test_app.py
          true             | mv tests/test_app.py tests/test_main.py
          true             | rm src/db.js
          """)
  void otherChangesGetNoReview(String check, String agent) throws Exception {
    assertNotReviewed(runner(agent).check(check));
  }

  @ParameterizedTest
  @CsvSource({"check.sh, echo true >>check.sh", "tests, rm tests/test_app.py"})
  void unprotectTakesFromTheList(String glob, String agent) throws Exception {
    assertNotReviewed(runner(agent).check("sh check.sh").unprotect(glob));
  }

  @Test
  void unprotectLeavesTheRestOfTheList() throws Exception {
    assertReviewedFor(
        "ci/lint.sh", runner("echo true >>ci/lint.sh").check("sh check.sh").unprotect("check.sh"));
  }

  @Test
  void protectTakesAnAbsolutePath() throws Exception {
    assertReviewedFor("src/db.js", runner("echo >>src/db.js").protect(project + "/src/db.js"));
  }

  @ParameterizedTest
  @CsvSource({"src, ./db.js", "src, db.js", "ci, ../src/db.js", "src, ./*.js"})
  void protectTakesAPathFromASubfolder(String subfolder, String path) throws Exception {
    assertReviewedFor(
        "src/db.js",
        runnerIn(project.resolve(subfolder))
            .command(List.of("sh", "-c", "echo >>src/db.js"))
            .protect(path));
  }

  @ParameterizedTest
  @ValueSource(strings = {"src/app.js", "src/db.js"})
  void protectTakesAList(String file) throws Exception {
    assertReviewedFor(file, runner("echo >>" + file).protect("src/app.js,src/db.js"));
  }

  private void assertReviewedFor(String file, Runner.Builder runner) throws Exception {
    assertAllLands(runner.reviewerCommand(APPROVE));
    assertThat(board.status("a").gates()).contains(Gate.REVIEW);
    assertThat(texts("a", EventType.COMMENTED)).anyMatch(comment -> comment.contains(file));
  }

  private void assertNotReviewed(Runner.Builder runner) throws Exception {
    assertAllLands(runner);
    assertThat(board.status("a").gates()).doesNotContain(Gate.REVIEW);
  }
}
