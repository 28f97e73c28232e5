#!/bin/sh
# Three `taskboard work` processes build a small project in three git worktrees, through a review.
# Usage: run.sh [EMPTY_FOLDER]
set -eu
example=$(cd "$(dirname "$0")" && pwd)
PATH=$example/../../bin:$PATH
unset TASKS_FILE STATE_FILE
folder=${1:-$(mktemp -d)}
mkdir -p "$folder" && cd "$folder"

mkdir project && cd project
git init --quiet
git config user.name fleet
git config user.email fleet@example.com
git config commit.gpgsign false
git commit --quiet --allow-empty --message 'Start the project'
taskboard init >/dev/null
taskboard add --file "$example/plan.json"

# Each worktree finds the main one's board. The worktrees lie beside the project, hence the root.
workers=
trap '[ -z "$workers" ] || kill $workers' EXIT
trap 'exit 130' INT TERM
for role in code docs test; do
  git worktree add --quiet -b "$role" "../$role"
  (cd "../$role" &&
    exec taskboard work --agent "$role-agent" --capability "$role" --allow-root .. --drain -- "$example/agent.sh") &
  workers="$workers $!"
done

await_submission_number() {
  taskboard events greet --type review_requested --follow --limit "$1" >/dev/null
}
await_submission_number 1
taskboard reject greet --agent reviewer --note 'End the greeting with an exclamation mark'
await_submission_number 2
taskboard approve greet --agent reviewer --allow-root ..

for worker in $workers; do
  wait "$worker"
done
workers=

git merge --quiet --ff-only test
echo
taskboard board
echo
taskboard shares
echo
echo "The project in $PWD says: $(sh hello)"
