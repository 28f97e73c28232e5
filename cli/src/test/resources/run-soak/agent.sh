# Line 1 of a task's plan has its dependencies, and each later line the vice of one attempt.
task=$TASKBOARD_TASK_ID
violation() { echo "$task: $1" >>"$SOAK/violations"; }

# Descendants inherit these locks, so they also show one that was left running.
exec 8>"$SOAK/plan/$task.lock" 9>"$SOAK/plan/${PWD##*/}.lock"
flock -n 8 || violation 'another program has the task'
flock -n 9 || violation 'another program has the worktree'
for dependency in $(head -n 1 "$SOAK/plan/$task"); do
  [ -e "work/$dependency" ] || violation "started without $dependency"
done

echo >>"$SOAK/plan/$task.count"
attempt=$(wc -l <"$SOAK/plan/$task.count")
vice=$(sed -n "$((attempt + 1))p" "$SOAK/plan/$task")
echo "${vice:-good}" >>"$SOAK/attempts"
[ "$vice" = lie ] && exit

mkdir -p work
: >"work/$task"
echo "$attempt" >"work/$task.$attempt" && echo "work/$task.$attempt" >>"$SOAK/written"
rm -f broken
[ -e hot ] && sed -i '/^[<=>]\{7\}/d' hot
case $vice in
  hang) trap '' TERM && sleep 600 ;;
  conflict) echo "$task" >>hot && sleep 0.5 ;;
  break) : >broken ;;
  crash) kill -9 $$ ;;
  daemon) setsid sleep 600 & ;;
esac
sleep 0.1
