#!/usr/bin/env bash
# keel map info and keel map render.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=tests/support/maps.sh
source "$root/tests/support/maps.sh"

cases=$root/tests/import/maps
counts_match "$cases"

# The comparison itself must notice one channel of one pixel that is 4/255 off.
convert -size 9x9 'xc:#102030' even.png
convert even.png -fill '#102034' -draw 'point 4,4' uneven.png
if (looks_like even.png uneven.png "") 2>err; then
    fail "two different pictures passed as one"
fi

# Each picture is what Tiled itself draws.
for map in "$cases"/*.tmx "$cases"/maps/*.tmx; do
    name=$(basename "$map" .tmx)
    case $name in
    flip-flags | template-gid) only=() ;; # these two pictures have tile objects in them
    *) only=(--tiles-only) ;;
    esac
    exits 0 keel map render "$map" "${only[@]}" --out keel.png
    looks_like keel.png "$cases/pictures/$name.png" "$name"
done

exits 0 keel map info "$cases/group-inheritance.tmx"
has out "1 level, 3 tiles, 1 object" "outer/inner/deep: 1 tile" "hidden/unseen: 1 tile, hidden"
exits 0 keel map info "$cases/template-gid.tmx" --json
same "$(jq -c '.levels[0].layers[0].object_list[1] | [.name, .class, .position, .properties.hp]' out)" \
    '["strong","box",[8,0],9]'

# A missing image is a warning for info and an error for render, which leaves the old picture alone.
cp "$cases/flip-flags.tmx" "lost é.tmx"
exits 0 keel map info "lost é.tmx" --json
has err 'warning: lost é.tmx:4: cannot find "tiles.png"'
same "$(jq .tiles out)" 9
echo old >keel.png
exits 1 keel map render "lost é.tmx" --out keel.png
has err 'lost é.tmx:4: cannot find "tiles.png"'
same "$(cat keel.png)" old

echo '<map orientation="isometric" width="1" height="1" tilewidth="8" tileheight="4"/>' >slanted.tmx
exits 0 keel map info slanted.tmx
exits 1 keel map render slanted.tmx --out keel.png
has err "drawing isometric maps is unsupported"

echo '<map width="5000" height="1" tilewidth="8" tileheight="8"><objectgroup name="a&#10;&#x9b;b"/></map>' >wide.tmx
exits 1 keel map render wide.tmx --out keel.png
has err "40000x8 is past the limit of 32768"
exits 0 keel map info wide.tmx
has out "a??b"

# An LDtk project is drawn as its levels lie, each on its own background.
cat >world.ldtk <<'JSON'
{"defaultGridSize": 8, "defs": {}, "levels": [
  {"identifier": "West", "worldX": -16, "pxWid": 16, "pxHei": 8, "__bgColor": "#ff0000", "layerInstances": []},
  {"identifier": "East", "worldY": 8, "pxWid": 8, "pxHei": 8, "__bgColor": "#0000ff", "layerInstances": []}]}
JSON
convert -size 24x16 xc:none -fill red -draw 'rectangle 0,0 15,7' -fill blue -draw 'rectangle 16,8 23,15' world.png
exits 0 keel map render world.ldtk --out keel.png
looks_like keel.png world.png "the world"

# A level's background is cropped and scaled: here to the green tile's lower half.
cp "$cases/tiles.png" .
jq '.levels[0] += {bgRelPath: "tiles.png", __bgPos: {scale: [2, 2], cropRect: [8, 4, 8, 4]}}' world.ldtk >lawn.ldtk
convert tiles.png -crop 8x4+8+4 +repage -scale 200% lawn.png
exits 0 keel map render lawn.ldtk --level West --out keel.png
looks_like keel.png lawn.png "the background"
exits 1 keel map render world.ldtk --level Wets --out keel.png
has err 'did you mean "West"'

exits 1 keel map info absent.tmx
has err "absent.tmx: cannot read"
exits 2 keel map info
exits 2 keel map render world.ldtk
exits 2 keel map render world.ldtk --out world.ldtk
