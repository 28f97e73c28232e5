#!/bin/sh
# Stands in for a coding agent. `taskboard work` starts it in its worktree, once for each task.
set -eu
brief=$(cat)

# The brief names the commits of the tasks that this one builds on.
for commit in $(printf '%s' "$brief" | grep -o '"commit_hash":"[0-9a-f]*"' | cut -d '"' -f 4); do
  git merge --quiet --no-edit "$commit" >/dev/null
done

case $TASKBOARD_TASK_ID in
  greet)
    # A reviewer's note comes back in the brief of the next attempt.
    case $brief in
      *'exclamation mark'*) ending='!' ;;
      *) ending= ;;
    esac
    mkdir -p lib
    printf 'greet() { echo "Hello, $1%s"; }\n' "$ending" >lib/greet.sh
    ;;
  program) printf '. "$(dirname "$0")/lib/greet.sh"\ngreet "${1:-world}"\n' >hello ;;
  readme) printf '# hello\n\nRun `sh hello NAME`.\n' >README.md ;;
  test) printf '[ "$(sh ./hello fleet)" = "Hello, fleet!" ]\n' >test.sh ;;
esac
git add --all
git commit --quiet --message "Do $TASKBOARD_TASK_ID"

# Exit status 0 completes a task. One with criteria needs evidence, so the agent hands it in itself.
if [ "$TASKBOARD_TASK_ID" = test ]; then
  sh test.sh
  taskboard complete test --summary 'The program greets by name' \
    --commit "$(git rev-parse HEAD)" --evidence passes='sh test.sh exits 0' >/dev/null
fi
