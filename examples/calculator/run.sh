#!/bin/sh
# Three jobs build a small calculator, through a failing check and a conflict. Needs no model.
# Usage: [PACE=SECONDS] run.sh [EMPTY_FOLDER]
set -eu
example=$(cd "$(dirname "$0")" && pwd)
PATH=$example/../../bin:$PATH
unset TASKS_FILE STATE_FILE
folder=${1:-$(mktemp -d)}
mkdir -p "$folder" && cd "$folder"

cp -R "$example/project" calculator && cd calculator
git init --quiet --initial-branch main
git add --all
git -c user.name=Example -c user.email=example@localhost commit --quiet --no-gpg-sign --message 'Start the project'
taskboard init >/dev/null
taskboard add --file "$example/plan.json" >/dev/null

taskboard run --jobs 3 --check 'sh check.sh' --workspaces ../workspaces -- "$example/agent.sh"

echo
git --no-pager log --format='%h %s'
echo "The calculator in $PWD says that 12 squared is $(sh operations/square 12)."
