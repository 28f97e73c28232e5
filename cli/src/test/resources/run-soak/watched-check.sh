# The check as the runners have it. It records the trees that pass.
clone=${PWD%/*}
exec 9>"$SOAK/tasks/${clone##*/}-${PWD##*/}.lock"
flock -n 9 || echo 'a check started beside another in its workspace' >>"$SOAK/violations"
[ ! -e build ] || echo 'a check started among the output of another program' >>"$SOAK/violations"
mkdir -p build && : >build/output

# The check of work on top of the person's mistake lasts until they have undone it. So the
# person never has to rewrite a landing, and the runner always has a stale result to discard.
for mistake in mistake.*; do
  while [ -e "$SOAK/$mistake" ] && git cat-file -e "HEAD^:$mistake" 2>/dev/null; do sleep 0.05; done
done

# The check takes a while, so that several run at once and some are cancelled.
sleep 0.2

# The check of three tasks in ten is flaky: it fails the first time that it sees a tree.
tree=$(git rev-parse 'HEAD^{tree}')
case $(git log -1 --format=%s) in
  Task*[258])
    if ! grep -qsx "$tree" "$SOAK/flaked"; then
      echo "$tree" >>"$SOAK/flaked"
      echo 'FAILED by chance'
      exit 1
    fi
    ;;
esac

sh "${0%/*}/check.sh" && git diff --quiet HEAD && echo "$tree" >>"$SOAK/checked"
