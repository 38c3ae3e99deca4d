#include "bot/store/results.hpp"

#include <fmt/format.h>

#include <utility>

#include "bot/store/records.hpp"

namespace bot24::store {

void Results::add_hand(const MatchId& match, std::int64_t round, const game::Hand& hand,
                       game::Instant now) {
  db.run(R"(
      INSERT INTO matches (room, first_round, maker, began_at)
      SELECT id, $2, maker, $3 FROM rooms WHERE id = $1 AND maker <> '' ON CONFLICT DO NOTHING)",
         {match.room, match.first_round, now});
  db.run(R"(
      INSERT INTO result_hands (room, first_round, round, hand)
      SELECT room, first_round, $3, $4 FROM matches WHERE room = $1 AND first_round = $2
      ON CONFLICT DO NOTHING)",
         {match.room, match.first_round, round, encode(hand)});
}

void Results::save(const std::string& room, std::int64_t round, const game::Effort& effort) {
  Value taken{std::optional<game::Instant>()};
  if (effort.taken) taken = effort.taken->count();
  db.run(R"(
      INSERT INTO results (room, round, player, taken, hints)
      SELECT room, round, $3, $4, $5 FROM result_hands WHERE room = $1 AND round = $2
      ON CONFLICT (room, round, player) DO UPDATE SET taken = $4, hints = $5)",
         {room, round, effort.player.id, taken, effort.hints});
}

void Results::note_seats(const std::string& platform, const MatchId& match) {
  db.run(R"(
      INSERT INTO match_players (room, first_round, player, name, points)
      SELECT room, first_round, player, name, 0 FROM matches JOIN names USING (room)
      WHERE platform = $1 AND room = $2 AND first_round = $3
      ON CONFLICT (room, first_round, player) DO UPDATE SET name = excluded.name
      WHERE match_players.name <> excluded.name)",
         {platform, match.room, match.first_round});
}

void Results::set_points(const std::string& platform, const MatchId& match,
                         const game::Standing& standing) {
  db.run(R"(
      INSERT INTO match_players (room, first_round, player, name, points)
      SELECT room, first_round, player, name, $5 FROM matches JOIN names USING (room)
      WHERE platform = $1 AND room = $2 AND first_round = $3 AND player = $4
      ON CONFLICT (room, first_round, player) DO UPDATE SET points = $5)",
         {platform, match.room, match.first_round, standing.player.id, standing.points});
}

bool Results::have_both_solved_a_hand(const std::string& room, const std::string& one,
                                      const std::string& other) {
  return db.finds(R"(
      SELECT 1 FROM results WHERE room = $1 AND player IN ($2, $3) AND taken IS NOT NULL
      GROUP BY round HAVING count(*) > 1 LIMIT 1)",
                  {room, one, other});
}

void Results::move_seat(const std::string& room, const game::event::SeatMoved& seat) {
  const auto run = [&](const std::string& sql) { db.run(sql, {room, seat.from, seat.to}); };
  run(R"(
      DELETE FROM results WHERE room = $1 AND player = $2 AND taken IS NULL
      AND round IN (SELECT round FROM results WHERE room = $1 AND player = $3 AND taken IS NOT NULL))");
  run(R"(
      DELETE FROM results WHERE room = $1 AND player = $3
      AND round IN (SELECT round FROM results WHERE room = $1 AND player = $2))");
  run(fmt::format(R"(
      UPDATE match_players SET points = (
        SELECT {}(points) FROM match_players AS either
        WHERE room = $1 AND first_round = match_players.first_round AND player IN ($2, $3))
      WHERE room = $1 AND player = $2)",
                  seat.adds_points ? "sum" : "max"));
  run(R"(
      DELETE FROM match_players WHERE room = $1 AND player = $3
      AND first_round IN (SELECT first_round FROM match_players WHERE room = $1 AND player = $2))");
  for (const std::string table : {"results", "match_players"})
    run("UPDATE " + table + " SET player = $3 WHERE room = $1 AND player = $2");
}

std::string Results::last_name_in(const std::string& room, const std::string& user) {
  const auto names = db.texts(
      "SELECT name FROM match_players WHERE room = $1 AND player = $2 ORDER BY first_round DESC "
      "LIMIT 1",
      {room, user});
  return names.empty() ? "" : names.front();
}

std::vector<KeptMatch> Results::kept_for(const std::string& maker, game::Instant since,
                                         std::size_t limit) {
  std::vector<KeptMatch> matches;
  db.query(R"(
      SELECT room, first_round, began_at,
             (SELECT count(*) FROM result_hands WHERE room = kept.room AND first_round = kept.first_round),
             (SELECT count(*) FROM match_players WHERE room = kept.room AND first_round = kept.first_round)
      FROM matches AS kept WHERE maker = $1 AND began_at > $2
      ORDER BY began_at DESC, first_round DESC LIMIT $3)",
           {maker, since, limit}, [&](const Row& row) {
             matches.push_back(
                 {{row.text(0), row.number(1)}, row.instant(2), row.number(3), row.number(4)});
           });
  return matches;
}

std::optional<MatchResults> Results::find(MatchId match, const std::string& maker,
                                          game::Instant since) {
  match.first_round = db.number(R"(
      SELECT first_round FROM matches
      WHERE room = $1 AND $2 IN (0, first_round) AND maker = $3 AND began_at > $4
      ORDER BY first_round DESC LIMIT 1)",
                                {match.room, match.first_round, maker, since});
  if (match.first_round == 0) return std::nullopt;
  MatchResults results{.hands = hands_of(match)};
  db.query(R"(
      SELECT player, name, points FROM match_players WHERE room = $1 AND first_round = $2
      ORDER BY points DESC, name, player)",
           {match.room, match.first_round}, [&](const Row& row) {
             results.players.push_back({row.text(0), row.text(1), row.number(2)});
           });
  return results;
}

std::vector<HandResults> Results::hands_of(const MatchId& match) {
  std::vector<HandResults> hands;
  std::int64_t round = 0;
  db.query(R"(
      SELECT dealt.round, hand, player, taken, hints FROM result_hands AS dealt
      LEFT JOIN results ON results.room = dealt.room AND results.round = dealt.round
      WHERE dealt.room = $1 AND first_round = $2 ORDER BY dealt.round)",
           {match.room, match.first_round}, [&](const Row& row) {
             if (std::exchange(round, row.number(0)) != row.number(0))
               hands.push_back({decode_hand(row.text(1))});
             if (row.is_null(2)) return;
             game::Effort& effort = hands.back().efforts[row.text(2)];
             if (!row.is_null(3)) effort.taken = game::Duration{row.number(3)};
             effort.hints = static_cast<int>(row.number(4));
           });
  return hands;
}

std::string Results::maker_of(const std::string& room) {
  const auto makers = db.texts("SELECT maker FROM matches WHERE room = $1 LIMIT 1", {room});
  return makers.empty() ? "" : makers.front();
}

std::vector<std::string> Results::names_of(const std::string& user) {
  return db.texts("SELECT DISTINCT name FROM match_players WHERE player = $1 AND name <> ''",
                  {user});
}

void Results::erase(const std::string& user) {
  db.run("DELETE FROM results WHERE player = $1", {user});
  db.run("DELETE FROM match_players WHERE player = $1", {user});
  erase_matches("SELECT room, first_round FROM matches WHERE maker = $1", {user});
}

std::size_t Results::prune(game::Instant began_before, std::size_t limit) {
  return erase_matches("SELECT room, first_round FROM matches WHERE began_at <= $1 LIMIT $2",
                       {began_before, limit});
}

std::size_t Results::erase_matches(std::string_view sql, Connection::Values values) {
  std::vector<MatchId> matches;
  db.query(sql, values, [&](const Row& row) { matches.push_back({row.text(0), row.number(1)}); });
  for (const auto& [room, first_round] : matches) {
    db.run(R"(
        DELETE FROM results WHERE room = $1
        AND round IN (SELECT round FROM result_hands WHERE room = $1 AND first_round = $2))",
           {room, first_round});
    for (const std::string table : {"result_hands", "match_players", "matches"})
      db.run("DELETE FROM " + table + " WHERE room = $1 AND first_round = $2", {room, first_round});
  }
  return matches.size();
}

}  // namespace bot24::store
