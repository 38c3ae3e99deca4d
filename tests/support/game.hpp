#pragma once

#include <map>

#include "bot/commands/table.hpp"
#include "bot/game/turn.hpp"
#include "bot/store/outbox.hpp"
#include "tests/support/heard.hpp"

namespace bot24::test {

using game::outcome::Guard;

/// What one call of the rules returned, and its outcomes in words.
struct Played : Heard {
  game::Effects effects;
  store::Label label;

  /// The key of a fixed text, or why a solution was withheld. Empty unless that is all that was
  /// said.
  std::string notice() const;
  std::optional<Guard> withheld() const;
};

struct Game;

struct Player {
  Game& game;
  game::Chat chat;
  game::Person person;
  game::Role role = game::Role::member;

  Played says(const std::string& text) const;
  /// As a page does.
  Played moves(game::PageMove move, const std::string& text = {}) const;
  std::int64_t points() const;
  game::ChatState& state() const;
};

/// Calls `service::decide` and the rules, and keeps what they return in memory: no thread, store or
/// socket.
struct Game : game::Records {
  Player in_group(const std::string& name, const std::string& group = "group",
                  game::Role role = game::Role::member);
  Player alone(const std::string& name);

  game::GameContext context_of(const game::Chat& chat);
  Played handle(const chat::Message& message);
  Played play(const game::Chat& chat, const game::Event& event);
  /// Moves the clock, and fires every chat's timers. Their pushes arrive at once.
  void advance(game::Duration duration);

  std::vector<game::Standing> ranking(game::Period /*period*/, game::Date /*date*/) override {
    return awards;
  }
  std::optional<game::Placed<game::Standing>> place_of(const game::Person& /*player*/,
                                                       game::Period /*period*/,
                                                       game::Date /*date*/) override {
    return {};
  }
  bool is_ranked(const std::string& user) override { return totals({user}).points > 0; }
  bool has_looked_up(const std::string& user, const game::Puzzle& /*puzzle*/) override {
    return user == looker;
  }
  game::Standing totals(const game::Person& player) override;
  game::Player direct_player() override { return players[direct_player_id]; }
  bool is_direct_player_banned() override { return false; }
  std::vector<game::DailySheet> sheets_seen_by(const std::string& /*user*/,
                                               game::Date /*date*/) override {
    return {};
  }
  const game::DailyPuzzle& daily_puzzle(game::Date date) override {
    if (!puzzles.contains(date)) puzzles[date] = {date, game::choose_daily_hand(date, {})};
    return puzzles[date];
  }
  std::mt19937_64& random() override { return engine; }
  std::vector<game::DailySolver> daily_ranking(game::Date /*date*/) override { return {}; }
  std::int64_t daily_ranking_size(game::Date /*date*/) override { return 0; }
  std::optional<game::Placed<game::DailySolver>> daily_place_of(const game::Person& /*player*/,
                                                                game::Date /*date*/) override {
    return {};
  }
  std::string league_code() override { return "0123456789"; }
  bool is_today_in_a_league(const std::string& /*user*/, game::Date /*date*/) override {
    return false;
  }
  std::optional<game::JoinedGroup> join_by_code(const std::string& /*code*/) override { return {}; }
  void set_membership(bool /*is_member*/) override {}
  std::string issue_receipt(const game::Solve& /*solve*/) override { return {}; }
  std::optional<game::Solve> find_receipt(const std::string& /*code*/) override { return {}; }
  void claim_receipt(const std::string& /*code*/) override {}
  std::string results_key(const std::string& /*room*/) override { return {}; }
  std::optional<game::ChatState> room_state(const std::string& /*room*/) override { return {}; }
  std::int64_t count_daily_solver(game::Date date) override { return solvers[date]++; }
  std::optional<std::string> open_room(const std::string& /*maker*/,
                                       const game::NewRoom& /*room*/) override {
    return {};
  }
  void report_missing_url() override {}
  std::optional<game::NameRefusal> claim_name(const game::Actor& /*actor*/,
                                              const std::string& /*name*/) override {
    return {};
  }

  /// A Monday, 10:00 in Shanghai.
  game::Instant now = game::Date{std::chrono::year{2027} / 1 / 4} + 2h;
  game::Rules rules;
  game::Reach reach = game::Reach::always;
  std::optional<game::Instant> answer_sent_at;
  bool queues_replies = false;
  /// The id of the one player who has asked about every hand.
  std::string looker;
  std::string page_url;
  std::string direct_player_id = "id-Solo";
  std::mt19937_64 engine{24};

  std::map<std::string, std::pair<game::Chat, game::ChatState>> chats;
  std::map<std::string, game::Player> players;
  /// By chat and user.
  std::map<std::pair<std::string, std::string>, game::Memo> memos;
  std::map<game::Date, game::DailyPuzzle> puzzles;
  std::map<game::Date, std::int64_t> solvers;
  std::vector<game::Standing> awards;
  std::vector<Played> pushes;

  Player ann = in_group("Ann");
  Player bo = in_group("Bo");
  Player cy = in_group("Cy");
  Player admin = in_group("Admin", "group", game::Role::admin);
  Player solo = alone("Solo");

 private:
  Played keep(commands::Played played, const game::GameContext& context);
};

}  // namespace bot24::test
