# Commits to the checked-out target, and keeps a draft there. Git may refuse while work is landing.
echo mine >draft
count=0
until [ -e "$SOAK/over" ]; do
  count=$((count + 1))
  echo "$count" >"person.$count"
  until git add "person.$count" && git commit --quiet --message Person -- "person.$count"; do
    sleep 0.05
  done
  echo "person.$count" >>"$SOAK/written"
  sleep 1.3
done
