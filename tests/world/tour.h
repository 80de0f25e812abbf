// A theatre for each region of one world, with the cargo that is on its way between them. The yard
// is in the default region, the cellar in the east and the post in the north, until a test says
// otherwise.
#pragma once

#include "model/world/border.h"
#include "tests/world/theatre.h"

enum { HOME, EAST, NORTH, WEST, TOUR_REGIONS }; // the west is named only if a field is put there

typedef struct {
    int from, to;
    buffer_t bytes;
} shipment_t;

typedef struct {
    theatre_t *theatres[TOUR_REGIONS]; // one that is not founded has no world
    VECTOR(shipment_t) afloat;         // oldest first
    buffer_t travellers;               // " NAME>REGION" for each player that has been in cargo
    tf_id yard, cellar, post;
} tour_t;

extern const char *const tour_regions[TOUR_REGIONS];

// The rules of its theatres may be edited, all alike, until it is opened. The caller closes it.
tour_t *tour_new(void);
tour_t *tour_open(tour_t *tour);
void tour_close(tour_t *tour);

#define tour_each(theatre, tour)                                                                   \
    for (theatre_t *const *each = (tour)->theatres, *theatre;                                      \
         each != (tour)->theatres + TOUR_REGIONS && (theatre = *each); each++)

// Edits the rules. It takes effect when the tour is opened or reloaded.
void tour_assign(tour_t *tour, int layout, int region);

// Lands all, and takes each region through a snapshot. What that sends is left afloat.
void tour_reload(tour_t *tour);

// Takes the cargo that the regions have.
void tour_collect(tour_t *tour);

// Lands the oldest cargo between two regions. False if there is none, or if it must wait for the
// receiver's founding.
bool tour_land(tour_t *tour, int from, int to);
void tour_land_all(tour_t *tour);

// Runs a tick in each region, and then lands all.
void tour_tick(tour_t *tour);

// The one region that has the object, or -1.
int tour_region_of(const tour_t *tour, tf_id id);

// The theatre that has it.
theatre_t *with(const tour_t *tour, tf_id id);

// Spawns it in the region that has the holder.
tf_id put_at(const tour_t *tour, int kind, tf_id holder, int32_t x, int32_t y);

#define ask(tour, id, ...) order(with(tour, id), id, __VA_ARGS__)
#define mail_of(tour, id) mail(with(tour, id), id)
#define where(tour, id) about(with(tour, id), id)

#define assert_stands(tour, id, in_field, cell_x, cell_y)                                          \
    do {                                                                                           \
        assert_int_equal(where(tour, id).holder, in_field);                                        \
        assert_at(with(tour, id), id, cell_x, cell_y);                                             \
    } while (0)

// Lands bytes in the east, as from the default region. Either they are refused and nothing changes,
// or the world is sound then and after a tick. Returns whether they landed.
bool tour_try_cargo(tour_t *tour, bytes_t cargo);

// How many objects the regions keep trails for, added up.
size_t tour_count_trails(const tour_t *tour);
