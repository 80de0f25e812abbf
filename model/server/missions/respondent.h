// A region's end of the Questions of schema/question.proto. The default region has one too, so that
// a mission treats all regions alike.
#pragma once

#include "model/json/value.h"
#include "model/server/reload/proposal.h"

typedef struct response response_t;

// Set the first four, which are borrowed, and zero the rest.
typedef struct {
    server_t *server;
    proposal_t *proposal;
    void *context;
    void (*send)(void *context, const Tf__Finding *finding);

    VECTOR(response_t *) responses; // to the latest Question of each mission
    uint64_t held_by;               // the mission that holds the region, or 0
    int64_t held_until;             // unless the mission prolongs it
    char *backup;                   // the place of the copy that it has asked for, or NULL
} respondent_t;

// It may take as long as a dump or a reload does.
void respondent_take(respondent_t *respondent, const Tf__Question *question);

// Sends the Findings that are complete and on disk, and ends a hold that has run out.
void respondent_attend(respondent_t *respondent, int64_t now);

void respondent_free(respondent_t *respondent);

// A Finding with only the mission and the round of the Question.
Tf__Finding finding_for(const Tf__Question *question);
