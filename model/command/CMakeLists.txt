tickfield_library(tf_command
  SOURCES command.c dropped.c dropped_report.c dumping.c edition.c elsewhere.c journal.c
          new_name.c parcels.c realm.c reloading.c roster.c sanction.c session.c
          verbs/admin.c verbs/connection.c verbs/moderation.c verbs/player.c verbs/region.c
          verbs/reload.c verbs/verb.c
  LINKS tf_exchange tf_game tf_json tf_net tf_publish tf_schema PkgConfig::icu-i18n
        PkgConfig::libxxhash)
