#include "bot/store/directory.hpp"

namespace bot24::store {
namespace {

std::vector<PlayerId> page_of(Connection& db, const std::string& sql, Page page) {
  std::vector<PlayerId> players;
  db.query(sql + " LIMIT $1 OFFSET $2", {page.limit, page.offset},
           [&](const Row& row) { players.push_back({row.text(0), row.text(1), row.text(2)}); });
  return players;
}

}  // namespace

std::vector<PlayerId> Directory::with_unreviewed_names(Page page) {
  return page_of(db, R"(
      SELECT platform, player, room FROM names WHERE room = '' AND reviewed_at IS NULL
      ORDER BY claimed_at DESC, platform DESC, player DESC)",
                 page);
}

std::vector<PlayerId> Directory::in_rooms(Page page) {
  return page_of(db, R"(
      SELECT platform, player, room FROM names WHERE room <> ''
      ORDER BY claimed_at DESC, platform DESC, room DESC, player DESC)",
                 page);
}

std::vector<PlayerId> Directory::ruled_on(Page page) {
  return page_of(db, R"(
      SELECT platform, id, '' FROM players WHERE ruled_at IS NOT NULL
      ORDER BY ruled_at DESC, platform DESC, id DESC)",
                 page);
}

std::vector<PlayerId> Directory::banned(Page page) {
  return page_of(
      db, "SELECT platform, player, '' FROM bans ORDER BY banned_at DESC, platform, player", page);
}

std::vector<PlayerId> Directory::with_nicknames(Page page) {
  return page_of(db, R"(
      SELECT platform, player, '' FROM visits WHERE nickname <> ''
      GROUP BY platform, player ORDER BY platform, player)",
                 page);
}

void Directory::note_ruling(const std::string& platform, const std::string& user,
                            std::optional<game::Instant> at) {
  db.run("UPDATE players SET ruled_at = $3 WHERE platform = $1 AND id = $2", {platform, user, at});
}

void Directory::for_each_name(const std::string& page_platform, const OnName& on_name) {
  db.query(R"(
      SELECT platform, id, '' FROM players
      UNION ALL SELECT platform, player, name FROM names
      UNION ALL SELECT platform, player, nickname FROM visits
      UNION ALL SELECT platform, player, name FROM bans
      UNION ALL SELECT $1, player, name FROM match_players)",
           {page_platform},
           [&](const Row& row) { on_name(row.text(0), row.text(1), row.text(2)); });
}

}  // namespace bot24::store
