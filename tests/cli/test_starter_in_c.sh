#!/usr/bin/env bash
# The C starter is the Lua one's twin: it has the same controls and tunables, and plays and looks the same.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

keel new puffin >/dev/null
exits 0 keel new "in c" --c
has out "cd 'in c'" "cmake -B build"
diff -r "$root/src/starter/c" "in c" -x assets
diff -r "$root/src/starter/shared" "in c/assets"
exits 1 keel new "in c" --c
has err "is there already"

diff <(keel list puffin | sort) <(starter_in_c list | sort)

# The two draw their crabs' directions differently, but enough seeds meet every choice of them.
endings() {
    "$@" --runs 48 --json | jq -c '[.outcome, .ticks, .metrics.coins]' | sort -u
}
endings starter_in_c sim >in-c
has in-c '"won"'
endings keel sim puffin | diff - in-c

sed -i 's/type="crab"/type="none"/' puffin/levels/shore.tmx "in c/assets/levels/shore.tmx"
for tick in 300 700; do
    keel shot puffin --ticks $tick --overlay nav --out lua.png >/dev/null
    starter_in_c shot --assets "in c/assets" --ticks $tick --overlay nav --out c.png >/dev/null
    cmp lua.png c.png
done

sed -i 's/type="goal"/type="none"/' "in c/assets/levels/shore.tmx"
exits 1 starter_in_c sim --assets "in c/assets"
has err shore.tmx '"goal"'
