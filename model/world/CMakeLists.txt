# A folder uses only those listed before it, and the public headers beside this file.
tickfield_library(tf_world
  SOURCES ids.c message.c rules.c table.c value.c
          display/state.c display/table.c
          store/blob.c store/extra.c store/field.c store/lookup.c store/news_log.c store/object.c
            store/population.c store/store.c store/tile_properties.c
            store/looks.c store/secrecy.c store/sight_line.c
          almanac/almanac.c almanac/directory.c almanac/cargo_queue.c almanac/trail.c
          mail/mail.c mail/notice.c mail/timer.c
          place/arrange.c place/departure.c place/free_cell.c place/place.c place/sensors.c
          players/panel.c players/passport.c players/presence.c players/scene.c players/roles.c
          settle/claim.c settle/contest.c settle/creation.c settle/edge.c settle/effects.c
            settle/far.c settle/push.c settle/references.c settle/removal.c settle/request_table.c
            settle/sanctions.c settle/settle.c settle/shifts.c settle/transfer.c
          turn/act.c turn/batch.c turn/near.c turn/path.c turn/path_cost.c turn/properties.c
            turn/query.c turn/self.c turn/sight.c turn/turn.c turn/visit.c
          snapshot/read.c snapshot/read_mail.c snapshot/read_objects.c snapshot/read_places.c
            snapshot/almanac.c snapshot/gap.c snapshot/looks.c snapshot/reload.c snapshot/write.c
            snapshot/write_kinds.c
          border/arrival.c border/dispatch.c border/errands.c border/founding.c
            border/inspection.c border/landing.c border/loading.c border/owners.c
          border.c check.c edit.c moderation.c player.c shown.c survey.c tick.c world.c
  LINKS tf_schema PkgConfig::libxxhash)
target_include_directories(tf_world PUBLIC ${PROJECT_SOURCE_DIR}/model/include)
