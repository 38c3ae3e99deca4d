#include "bot/store/leagues.hpp"

namespace bot24::store {

void Leagues::note_play(const game::Chat& group, const std::string& user, game::Date date) {
  db.write("UPDATE visits SET played_on = $4 WHERE platform = $1 AND player = $2 AND chat = $3",
           {group.platform, user, group.id, date});
}

void Leagues::choose(const game::Chat& group, const std::string& user, Choice choice) {
  db.run(R"(
      INSERT INTO visits (platform, player, chat, is_group, league) VALUES ($1, $2, $3, 1, $4)
      ON CONFLICT (platform, player, chat) DO UPDATE SET league = $4)",
         {group.platform, user, group.id, static_cast<int>(choice)});
}

bool Leagues::admit(const game::Chat& group, const std::string& user, const std::string& nickname) {
  return db.finds(R"(
      INSERT INTO visits (platform, player, chat, is_group, league, nickname)
      VALUES ($1, $2, $3, 1, 1, $4)
      ON CONFLICT (platform, player, chat) DO UPDATE SET league = 1 WHERE visits.league <> 2
      RETURNING 1)",
                  {group.platform, user, group.id, nickname});
}

void Leagues::leave_all(const std::string& platform, const std::string& user) {
  db.run("UPDATE visits SET league = 2 WHERE platform = $1 AND player = $2 AND is_group = 1",
         {platform, user});
}

void Leagues::dissolve(const game::Chat& group) {
  // Without the inner query, SQLite reads all the platform's visits.
  db.run(R"(
      UPDATE visits SET played_on = 0, league = CASE league WHEN 2 THEN 2 ELSE 0 END
      WHERE platform = $1 AND chat = $2
      AND player IN (SELECT player FROM visits WHERE platform = $1 AND chat = $2))",
         {group.platform, group.id});
  db.run("DELETE FROM league_codes WHERE platform = $1 AND chat = $2", {group.platform, group.id});
}

std::vector<Leagues::Haunt> Leagues::haunts_of(const std::string& platform, const std::string& user,
                                               game::Date since, std::size_t limit) {
  std::vector<Haunt> haunts;
  db.query(R"(
      SELECT chat, is_group, league FROM visits WHERE platform = $1 AND player = $2
      AND (is_group = 0 OR league = 1 OR played_on >= $3)
      ORDER BY is_group DESC, played_on DESC, chat LIMIT $4)",
           {platform, user, since, limit}, [&](const Row& row) {
             const bool is_group = row.number(1) != 0;
             haunts.push_back({{platform, row.text(0), is_group},
                               is_group && row.number(2) != static_cast<int>(Choice::left)});
           });
  return haunts;
}

void Leagues::add_code(const std::string& code, const game::Chat& group) {
  db.write(R"(
      INSERT INTO league_codes (code, platform, chat) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING)",
           {code, group.platform, group.id});
}

std::optional<game::Chat> Leagues::group_with_code(const std::string& platform,
                                                   const std::string& code) {
  const auto ids =
      db.texts("SELECT chat FROM league_codes WHERE code = $1 AND platform = $2", {code, platform});
  return ids.empty() ? std::nullopt : std::optional(game::Chat{platform, ids.front(), true});
}

void Leagues::move_codes(const game::Chat& group, const std::string& new_id) {
  db.run("UPDATE league_codes SET chat = $3 WHERE platform = $1 AND chat = $2",
         {group.platform, group.id, new_id});
}

}  // namespace bot24::store
