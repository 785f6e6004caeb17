/* The sweep.
 *
 * A mover fits where its centre line is clear of everything solid, and no bare side of a tile that faces that line
 * crosses its box. Among square tiles that is plain box collision. On a slope it lets a corner of the box into the
 * hill, since a hill shows no side to someone who is climbing it.
 *
 * A move is cut into strides wherever the centre line or the leading side enters a column. Within a stride the same
 * obstacles are at hand and each is straight, so it is enough to sort them into those above and those below at its
 * start, and to keep between the two at its end.
 *
 * The usual stride compiles to one function; walls, wedges and platforms are kept out of line. */
#include "base/inline.h"
#include "motion/mover_private.h"

/* Measured from the navigation layer's corner. */
typedef struct mover_stride {
    int32_t from, to;    /* of the centre line */
    int32_t column;      /* which holds both */
    int32_t top, bottom; /* of the box, at the start */
    int32_t half_width;
    int32_t fall;
    uint32_t flags;
} mover_stride;

/* What is above and below at the end of a stride. */
typedef struct mover_room {
    int32_t ceiling, floor;
    int32_t solid_floor;
    int32_t drop;     /* of the floor, across two tiles */
    int32_t platform; /* that the floor belongs to */
    bool stood;       /* on one of the floors, at the start */
    bool blocked;     /* by something that is neither above nor below */
} mover_room;

/* Of floors at the same height, the first to be added counts. */
KEEL_SPECIALIZED void add_floor(mover_room *room, const mover_stride *stride, int32_t start, int32_t end, int32_t drop)
{
    room->stood |= start == stride->bottom;
    if (end < room->floor) {
        room->floor = end;
        room->drop = drop;
    }
}

KEEL_SPECIALIZED void add_solid(mover_room *room, const mover_stride *stride, nav_span start, nav_span end,
                                int32_t drop)
{
    if (start.top >= stride->bottom) {
        add_floor(room, stride, start.top, end.top, drop);
        room->solid_floor = keel_min_int(room->solid_floor, end.top);
    } else if (start.bottom <= stride->top) {
        room->ceiling = keel_max_int(room->ceiling, end.bottom);
    } else {
        room->blocked = true;
    }
}

KEEL_SPECIALIZED void add_one_way(mover_room *room, const mover_stride *stride, int32_t start, int32_t end,
                                  int32_t drop)
{
    if (start >= stride->bottom && !(stride->flags & KEEL_MOVE_DROP)) {
        add_floor(room, stride, start, end, drop);
    }
}

KEEL_SPECIALIZED void meet_centre_line(mover_room *room, const keel_nav *nav, const mover_stride *stride, nav_cell cell,
                                       int32_t top)
{
    int32_t bottom = top + nav->tile_height;
    if (cell.kind == KEEL_NAV_SOLID) {
        add_solid(room, stride, (nav_span){top, bottom}, (nav_span){top, bottom}, 0);
        return;
    }
    int32_t left = stride->column * nav->tile_width, drop = 2 * (cell.edges[NAV_RIGHT] - cell.edges[NAV_LEFT]);
    int32_t start = top + nav_surface(nav, cell, stride->from - left);
    int32_t end = top + nav_surface(nav, cell, stride->to - left);
    if (cell.kind == KEEL_NAV_FLOOR) {
        add_solid(room, stride, (nav_span){start, bottom}, (nav_span){end, bottom}, drop);
    } else if (cell.kind == KEEL_NAV_CEILING) {
        add_solid(room, stride, (nav_span){top, start}, (nav_span){top, end}, 0);
    } else if (cell.sides & KEEL_SIDE_TOP) {
        add_one_way(room, stride, start, end, drop);
    }
}

/* Some of the cells in one column: a bit for each row from `first_row` down. */
typedef struct row_set {
    int32_t column, first_row;
    uint32_t rows;
} row_set;

enum { ROWS_IN_SET = 32 };

static int32_t floor_in(const keel_nav *nav, int32_t column, int32_t row, int32_t x)
{
    return row * nav->tile_height + nav_floor(nav, nav_cell_at(nav, column, row), x - column * nav->tile_width);
}

/* The floors in the next column towards `side` that carry on from these. `lowest` takes in any that break off. */
static row_set follow_floors(const keel_nav *nav, row_set floors, int32_t side, int32_t *lowest)
{
    row_set next = {floors.column + (side == NAV_LEFT ? -1 : 1), floors.first_row, 0};
    int32_t joint = (floors.column + side) * nav->tile_width;
    for (int32_t i = 0; i < ROWS_IN_SET && floors.rows >> i; i++) {
        if (floors.rows >> i & 1) {
            int32_t y = floor_in(nav, floors.column, floors.first_row + i, joint), row = y / nav->tile_height;
            uint32_t joined = 0;
            for (int32_t j = keel_max_int(row - 1 - next.first_row, 0); j <= row - next.first_row && j < ROWS_IN_SET;
                 j++) {
                joined |= (uint32_t)keel_nav_floor_meets(nav, next.column, next.first_row + j, !side, y) << j;
            }
            next.rows |= joined;
            *lowest = joined ? *lowest : keel_max_int(*lowest, y);
        }
    }
    return next;
}

/* A wall that lies under the slope which the mover is on, such as the one that a stair leans on, must not stop it.
 * So the floors that pass over a wall are followed back to the mover, and the wall counts as no higher than they. */
static void meet_wall(mover_room *room, const keel_nav *nav, const mover_stride *stride, keel_cell at, int32_t side)
{
    nav_span start = keel_nav_face(nav, at.x, at.y, side), end = start;
    int32_t wall_row = start.top / nav->tile_height, wall = (at.x + side) * nav->tile_width;
    row_set floors = {at.x + (side == NAV_LEFT ? -1 : 1), wall_row - ROWS_IN_SET / 2, 0};
    for (int32_t above = keel_min_int(mover_abs(floors.column - stride->column) + 1, ROWS_IN_SET / 2); above >= 0;
         above--) {
        if ((nav_cell_at(nav, floors.column, wall_row - above).sides & KEEL_SIDE_TOP) &&
            floor_in(nav, floors.column, wall_row - above, wall) <= start.top) {
            floors.rows |= 1u << (ROWS_IN_SET / 2 - above);
        }
    }
    while (floors.rows && floors.column != stride->column) {
        floors = follow_floors(nav, floors, side, &start.top);
    }
    end.top = start.top;
    for (int32_t row = floors.first_row; floors.rows; floors.rows >>= 1, row++) {
        if (floors.rows & 1) {
            start.top = keel_max_int(start.top, floor_in(nav, floors.column, row, stride->from));
            end.top = keel_max_int(end.top, floor_in(nav, floors.column, row, stride->to));
        }
    }
    add_solid(room, stride, start, end, 0);
}

KEEL_OUT_OF_LINE mover_room meet_sides(mover_room room, const keel_nav *nav, mover_stride stride, int32_t column,
                                       nav_span rows)
{
    int32_t side = column > stride.column ? NAV_LEFT : NAV_RIGHT;
    for (int32_t row = rows.top; row <= rows.bottom; row++) {
        nav_cell cell = nav_cell_at(nav, column, row);
        if (cell.sides & (KEEL_SIDE_LEFT << side)) {
            meet_wall(&room, nav, &stride, (keel_cell){column, row}, side);
        } else if (cell.sides & (NAV_LEDGE_LEFT << side)) {
            int32_t ledge = row * nav->tile_height + cell.edges[side];
            add_one_way(&room, &stride, ledge, ledge, 0);
        }
    }
    return room;
}

KEEL_SPECIALIZED void meet_column(mover_room *room, const keel_nav *nav, const mover_stride *stride, int32_t column,
                                  nav_span rows, uint32_t facing)
{
    if ((uint32_t)column >= (uint32_t)nav->bounds.width) {
        return;
    }
    for (int32_t row = rows.top; row <= rows.bottom; row++) {
        if (nav->cells[row * nav->bounds.width + column].sides & facing) {
            *room = meet_sides(*room, nav, *stride, column, (nav_span){row, rows.bottom});
            return;
        }
    }
}

KEEL_SPECIALIZED void meet_tiles(mover_room *room, const keel_nav *nav, const mover_stride *stride)
{
    int32_t climb = mover_abs(stride->to - stride->from) * nav->steepest;
    int32_t highest = stride->top + keel_min_int(stride->fall, -climb);
    int32_t lowest = stride->bottom + keel_max_int(stride->fall, climb);
    nav_span rows = {keel_max_int(highest, 0) / nav->tile_height,
                     keel_min_int(lowest / nav->tile_height, nav->bounds.height - 1)};
    if ((uint32_t)stride->column < (uint32_t)nav->bounds.width) {
        for (int32_t row = rows.top; row <= rows.bottom; row++) {
            const nav_cell *cell = &nav->cells[row * nav->bounds.width + stride->column];
            if (cell->kind != KEEL_NAV_OPEN) {
                meet_centre_line(room, nav, stride, *cell, row * nav->tile_height);
            }
        }
    }
    for (int32_t column = stride->column + 1; column * nav->tile_width < stride->to + stride->half_width; column++) {
        meet_column(room, nav, stride, column, rows, KEEL_SIDE_LEFT | NAV_LEDGE_LEFT);
    }
    for (int32_t column = stride->column; column * nav->tile_width > stride->to - stride->half_width; column--) {
        meet_column(room, nav, stride, column - 1, rows, KEEL_SIDE_RIGHT | NAV_LEDGE_RIGHT);
    }
}

KEEL_OUT_OF_LINE mover_room meet_platforms(mover_room room, const keel_terrain *terrain, mover_stride stride)
{
    for (int32_t i = 0; i < terrain->platform_count; i++) {
        const keel_platform *platform = &terrain->platforms[i];
        int32_t left = platform->corner.x - terrain->nav->origin.x, right = left + platform->size.x;
        if (left >= stride.to + stride.half_width || right <= stride.to - stride.half_width ||
            (uint32_t)i + 1 == stride.flags >> MOVER_SKIP_SHIFT) {
            continue;
        }
        int32_t top = platform->corner.y - terrain->nav->origin.y, floor = room.floor;
        nav_span span = {top, top + platform->size.y};
        bool inside = left < stride.from + stride.half_width && right > stride.from - stride.half_width &&
                      span.top < stride.bottom && span.bottom > stride.top;
        if (platform->one_way) {
            add_one_way(&room, &stride, top, top, 0);
        } else if (!inside) {
            add_solid(&room, &stride, span, span, 0);
        }
        /* With a foot on each of two floors, the mover goes with the one that its middle is over. */
        if (room.floor < floor || (room.floor == top && left < stride.to && stride.to < right)) {
            room.platform = i;
        }
    }
    return room;
}

/* How far the leading side can go before it reaches another platform's. */
KEEL_OUT_OF_LINE int32_t distance_to_platform(const keel_terrain *terrain, int32_t leading, int32_t direction,
                                              int32_t most)
{
    for (int32_t i = 0; i < terrain->platform_count; i++) {
        const keel_platform *platform = &terrain->platforms[i];
        int32_t distance = (platform->corner.x + (direction < 0 ? platform->size.x : 0) - leading) * direction;
        most = distance > 0 && distance < most ? distance : most;
    }
    return most;
}

KEEL_SPECIALIZED mover_room find_room(const keel_terrain *terrain, const mover_stride *stride)
{
    mover_room room = {.ceiling = -MOVER_FAR, .floor = MOVER_FAR, .solid_floor = MOVER_FAR, .platform = -1};
    meet_tiles(&room, terrain->nav, stride);
    return terrain->platform_count > 0 ? meet_platforms(room, terrain, *stride) : room;
}

KEEL_OUT_OF_LINE mover_room find_room_again(const keel_terrain *terrain, mover_stride stride)
{
    return find_room(terrain, &stride);
}

KEEL_SPECIALIZED bool has_headroom(const mover_room *room, const mover_stride *stride)
{
    return room->floor - room->ceiling >= stride->bottom - stride->top;
}

/* Where floor and ceiling close in: the furthest point of a stride at which the mover still fits. */
KEEL_OUT_OF_LINE int32_t end_of_wedge(const keel_terrain *terrain, mover_stride stride)
{
    int32_t fits = stride.from, fails = stride.to;
    while (mover_abs(fails - fits) > 1) {
        stride.to = fits + (fails - fits) / 2;
        mover_room room = find_room_again(terrain, stride);
        *(!room.blocked && has_headroom(&room, &stride) ? &fits : &fails) = stride.to;
    }
    return fits;
}

/* Sets the column, and the end of the longest stride towards `goal`. */
KEEL_SPECIALIZED void plan_stride(mover_stride *stride, const keel_terrain *terrain, int32_t goal)
{
    int32_t width = terrain->nav->tile_width, leftwards = goal < stride->from;
    stride->column = nav_floor_divide(stride->from - leftwards, width);
    int32_t into = stride->from - stride->column * width, to_centre = leftwards ? into : width - into;
    int32_t to_side = to_centre - stride->half_width % width;
    int32_t length = keel_min_int(mover_abs(goal - stride->from), to_side > 0 ? to_side : to_centre);
    if (terrain->platform_count > 0) {
        int32_t direction = leftwards ? -1 : 1;
        int32_t leading = terrain->nav->origin.x + stride->from + direction * stride->half_width;
        length = distance_to_platform(terrain, leading, direction, length);
    }
    stride->to = stride->from + (leftwards ? -length : length);
}

/* Ends a stride between floor and ceiling. Returns the ceiling's contact, if any. */
KEEL_SPECIALIZED uint32_t settle(mover_stride *stride, const mover_room *room, bool clings)
{
    int32_t height = stride->bottom - stride->top, wanted = stride->bottom + stride->fall;
    bool bumped = wanted < room->ceiling + height;
    stride->bottom = clings && room->stood ? room->floor : keel_clamp_int(wanted, room->ceiling + height, room->floor);
    stride->top = stride->bottom - height;
    stride->from = stride->to;
    return bumped ? KEEL_CONTACT_CEILING : 0;
}

KEEL_SPECIALIZED void report_ground(keel_mover *mover, const keel_terrain *terrain, const mover_stride *stride,
                                    mover_room room)
{
    mover->platform = -1;
    mover->slope = 0;
    if (stride->bottom != room.floor || room.blocked) {
        return;
    }
    mover->contacts |= room.floor < room.solid_floor ? KEEL_CONTACT_FLOOR | KEEL_CONTACT_ONE_WAY : KEEL_CONTACT_FLOOR;
    mover->platform = room.platform;
    mover->slope = (float)room.drop / (float)(2 * terrain->nav->tile_width);
}

/* On the line between two columns neither has the better claim, so the ground's slope is the mean of theirs. */
KEEL_OUT_OF_LINE int32_t mean_drop(const keel_terrain *terrain, mover_stride stride, int32_t drop)
{
    stride.column--;
    return (drop + find_room_again(terrain, stride).drop) / 2;
}

KEEL_SPECIALIZED int32_t share_of(int32_t amount, int32_t part, int32_t whole)
{
    return part == whole || whole == 0 ? amount : (int32_t)((int64_t)amount * part / whole);
}

void keel_mover_sweep(keel_mover *mover, const keel_terrain *terrain, keel_cell motion, uint32_t flags)
{
    keel_cell origin = terrain->nav->origin;
    int32_t goal = keel_clamp_int(mover->feet.x + motion.x, -MOVER_LIMIT, MOVER_LIMIT) - origin.x;
    int32_t fall = keel_clamp_int(mover->feet.y + motion.y, -MOVER_LIMIT, MOVER_LIMIT) - mover->feet.y;
    uint32_t wall = motion.x < 0 ? KEEL_CONTACT_LEFT : KEEL_CONTACT_RIGHT;
    bool clings = (flags & KEEL_MOVE_CLING) && motion.y >= 0;
    mover_stride stride = {.from = mover->feet.x - origin.x,
                           .top = mover->feet.y - origin.y - mover->height,
                           .bottom = mover->feet.y - origin.y,
                           .half_width = mover->half_width,
                           .flags = flags};
    mover_room room;
    mover->contacts = 0;
    for (;;) {
        plan_stride(&stride, terrain, goal);
        stride.fall = share_of(fall, stride.to - stride.from, goal - stride.from);
        room = find_room(terrain, &stride);
        if (room.blocked || !has_headroom(&room, &stride)) {
            if (stride.to == stride.from) {
                mover->contacts |= KEEL_CONTACT_CRUSHED;
                break;
            }
            goal = room.blocked ? stride.from : end_of_wedge(terrain, stride);
            mover->contacts |= wall;
            continue;
        }
        if (stride.to == stride.from && stride.to == stride.column * terrain->nav->tile_width) {
            room.drop = mean_drop(terrain, stride, room.drop);
        }
        mover->contacts |= settle(&stride, &room, clings);
        fall -= stride.fall;
        if (stride.from == goal) {
            break;
        }
    }
    mover->feet = (keel_cell){origin.x + stride.from, origin.y + stride.bottom};
    report_ground(mover, terrain, &stride, room);
}
