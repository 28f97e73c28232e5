# The project's own check, which needs nothing but a checkout.
[ ! -e broken ] && ! grep -rqs '^<<<<<<<' hot work
