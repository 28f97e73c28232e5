[ ! -e broken ] && ! grep -qs '^<<<<<<<' hot && git diff --quiet HEAD && git rev-parse 'HEAD^{tree}' >>"$SOAK/checked"
