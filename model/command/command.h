// Executes Commands: the one way in which anything outside changes a realm, live or in replay.
#pragma once

#include "model/command/call.h"

// Checks the sender's role, executes the Command, keeps the answer in the sender's session, and
// journals it if it changed what is saved. An admin's Command that has been executed before only
// gets its answer again.
bool command_submit(call_t *call);

// Applies an entry of the journal. Fails unless it goes as it did the first time.
bool command_redo(const command_env_t *env, const Tf__JournalEntry *entry, problem_t *problem);

// The verb's name in the schema. The Command must be one that this build knows.
const char *command_name(const Tf__Command *command);

// Makes a refusal fit for the wire, where it must be UTF-8: it may quote a sender's bytes or a
// path.
void command_clean_refusal(problem_t *refusal);
