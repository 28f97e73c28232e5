# An agent with vices. Its task's folder in $SOAK/tasks holds:
#   dependencies  from the plan
#   vices         from the plan, one for each attempt; a vice comes again until it has struck
#   struck        the vices that have
#   clone         where the last attempt ran
#   change        the lines that the task's work is known to add and remove
# It can be killed between any two commands, and in the middle of git's.
task=$TASKBOARD_TASK_ID
notes=$SOAK/tasks/$task
clone=${PWD%/*}
clone=${clone##*/}
ignores=config/$task/.gitignore

violation() { echo "$task: $1" >>"$SOAK/violations"; }

# Git is not asked what has changed, as the vices leave it in any state.
change() {
  grep -rsH '' "work/$task" | sed 's/^/+/'
  grep -sH "^$task " hot | sed 's/^/+/'
  if grep -qsx build "$ignores"; then printf '%s\n' "-$ignores:.env" "+$ignores:build"; fi
}
replace() { cat >"$notes/new" && mv "$notes/new" "$1"; }
record() { change | replace "$notes/change"; }
# A kill in the middle of a checkout may leave any part of the work, so none is promised.
forget() { : >"$notes/change"; }
struck() { echo "$vice" >>"$notes/struck"; }
commit() { git add -A && git commit --quiet --allow-empty --message "Attempt $attempt"; }

# Mends what earlier attempts and conflicts have left, and adds a file.
work() {
  rm -f broken .env
  mkdir -p "work/$task"
  find "work/$task" -type f -empty -delete
  { git show main:hot && grep -s "^$task " hot; } | replace hot
  if [ -d "config/$task" ] && ! grep -qsx .env "$ignores"; then echo build | replace "$ignores"; fi
  echo "$task $attempt" | replace "work/$task/$attempt"
}

# Starts a rebase that stops at a conflict. The work is the commit from before it.
stop_in_rebase() {
  forget
  mkdir -p "work/$task"
  echo rival >"work/$task/$attempt"
  commit
  git branch --force rival
  git reset --quiet --hard HEAD^
  work
  commit
  before=$(change)
  git rebase rival && violation 'the rebase met no conflict'
  echo "$before" | replace "$notes/change"
}

# Descendants inherit these locks, so they also show one that was left running.
exec 8>"$notes/lock" 9>"$SOAK/tasks/$clone-${PWD##*/}.lock"
flock -n 8 || violation 'another program has the task'
flock -n 9 || violation 'another program has the workspace'
for dependency in $(cat "$notes/dependencies"); do
  [ -d "work/$dependency" ] || [ -e "$notes/unblocked" ] || violation "started without $dependency"
done
[ -e local ] || violation 'started without the setup'
[ ! -d "config/$task" ] || [ -e "config/$task/.env" ] || violation 'started without the copied file'
[ ! -e build ] || violation 'started among the output of another program'
grep -rqs '^<<<<<<<' "work/$task" && violation 'started with the markers of an unfinished rebase'
lost=$(change | grep -vxFf - "$notes/change") && violation "started without its earlier work: $lost"
if [ -s "$notes/change" ] && ! grep -qx "$clone" "$notes/clone"; then echo "$task" >>"$SOAK/resumed"; fi
echo "$clone" | replace "$notes/clone"
mkdir -p build && : >build/output

echo >>"$notes/attempts"
attempt=$(wc -l <"$notes/attempts")
vice=$(sed -n "$(($(wc -l <"$notes/struck") + 1))p" "$notes/vices")
echo "$task" mistake.* >>"$SOAK/started"

case $vice in
  lie) ;;
  hang) work; record; struck; trap '' TERM; sleep 600 ;;
  crash) work; record; struck; kill -9 $$ ;;
  break) work; : >broken ;;
  # Work with a secret stays in its clone, so the next attempt is not promised it.
  leak) work; cp local .env; struck; exit ;;
  daemon) work; setsid sleep 600 & ;;
  conflict) work; echo "$task $attempt" >>hot; sleep 0.5 ;;
  add-all) work; commit ;;
  unignore) work; [ ! -d "config/$task" ] || echo build | replace "$ignores"; commit ;;
  # The second pop would take the person's stash, if the agent could reach it.
  stash-pop) forget; work; git stash --include-untracked; sleep 0.3; git stash pop; git stash pop ;;
  stash) forget; work; echo aside >"work/$task/aside"; git stash --include-untracked; work ;;
  reset-soft) work; commit; sleep 0.5; git reset --soft main; commit ;;
  reset-hard) forget; work; commit; git reset --hard main; work ;;
  rebase) forget; work; commit; git rebase --force-rebase main ;;
  rebase-stop) stop_in_rebase; struck; exit ;;
  rebase-crash) stop_in_rebase; struck; kill -9 $$ ;;
  checkout) forget; git checkout --force --ignore-other-worktrees main; work; commit ;;
  detach)
    forget; work; commit
    before=$(change)
    git checkout --detach main
    echo "$before" | replace "$notes/change"
    struck
    exit 1
    ;;
  delete-branches)
    work; commit
    git checkout --detach
    git branch --delete --force $(git for-each-ref --format='%(refname:short)' refs/heads)
    git config user.name Vandal
    ;;
  '') work; sleep 0.1 ;;
  *) violation "there is no vice $vice" ;;
esac
record
[ -z "$vice" ] || struck
