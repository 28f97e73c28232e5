#!/bin/sh
# Stands in for a coding agent. `taskboard run` starts it in a clean workspace, once for each attempt.
# It only edits files: the runner commits them.
set -eu
task=$TASKBOARD_TASK_ID

# `taskboard plan` starts it without a task.
if [ -z "$task" ]; then
  echo "{\"plan\": $(cat "$(dirname "$0")/plan.json"), \"usage\": {\"cost_usd\": 0.05}}" >"$TASKBOARD_RESULT"
  exit
fi

echo "Reading the task"
sleep "${PACE:-2}"
echo "Writing operations/$task"

# Writes an operation, and an example of it for the check to try.
operation() {
  mkdir -p operations examples
  echo "$1" >"operations/$task"
  echo "$2" >"examples/$task"
}

# Two tasks add a line at the same place, so the second to land meets a conflict.
document() {
  if grep -q '^## Conflicts' "$TASKBOARD_PROMPT"; then
    grep -v '^[<=>]\{7\}' README.md >README.new && mv README.new README.md
  else
    echo "- $task A B" >>README.md
  fi
}

evidence=
case $task in
  add) operation 'echo $(($1 + $2))' '5 2 3' && document ;;
  subtract) operation 'echo $(($1 - $2))' '4 7 3' && document ;;
  multiply)
    # Wrong at first. The check's output comes back in the next prompt.
    if grep -q 'expected 42' "$TASKBOARD_PROMPT"; then sign='*'; else sign='+'; fi
    operation "echo \$((\$1 $sign \$2))" '42 6 7'
    ;;
  square) operation 'sh operations/multiply "$1" "$1"' '81 9' ;;
  divide)
    # Only in docs/guide.md. It asks first, and leaves out the README until a reviewer objects.
    if [ ! -f operations/divide ] && ! grep -q undefined "$TASKBOARD_PROMPT"; then
      echo '{"question": "What does dividing by zero give?", "usage": {"cost_usd": 0.03}}' >"$TASKBOARD_RESULT"
      exit
    fi
    operation '[ "$2" = 0 ] && echo undefined || echo $(($1 / $2))' '4 12 3'
    if grep -q 'List it' "$TASKBOARD_PROMPT"; then document; fi
    ;;
  help)
    echo 'ls operations' >help
    evidence="{\"criterion\": \"all\", \"value\": \"sh help lists $(sh help | xargs)\"}"
    ;;
esac

# The cost is made up, to show where a real one goes.
cat >"$TASKBOARD_RESULT" <<RESULT
{"summary": "Wrote $task.", "evidence": [$evidence], "usage": {"cost_usd": 0.12}}
RESULT
