#pragma once

#include <map>

#include "bot/service/apply.hpp"

namespace bot24::service {

/// What the rules of one chat read from the store, and the little that they write at once.
class ChatRecords final : public game::Records {
 public:
  enum class Access { write, read };

  /// `game` is only kept, so it may be made later. `request` is the message being answered, if any.
  ChatRecords(store::Transaction& tables, Context& context, const game::GameContext& game,
              const Request* request, Access access)
      : tables_(tables),
        context_(context),
        game_(game),
        request_(request),
        access_(access),
        seed_(context.seed++) {}

  store::ScoreBoard board() const { return {game_.chat, game_.state.season}; }
  /// In the order in which chats are locked.
  std::vector<store::Leagues::Haunt> haunts_of(const std::string& user);

  std::mt19937_64& random() override;
  std::vector<game::Standing> ranking(game::Period period, game::Date date) override;
  std::optional<game::Placed<game::Standing>> place_of(const game::Person& player,
                                                       game::Period period,
                                                       game::Date date) override;
  bool is_ranked(const std::string& user) override;
  bool has_looked_up(const std::string& user, const game::Puzzle& puzzle) override;
  game::Standing totals(const game::Person& player) override;
  game::Player direct_player() override;
  bool is_direct_player_banned() override;

  const game::DailyPuzzle& daily_puzzle(game::Date date) override;
  std::vector<game::DailySheet> sheets_seen_by(const std::string& user, game::Date date) override;
  std::vector<game::DailySolver> daily_ranking(game::Date date) override;
  std::int64_t daily_ranking_size(game::Date date) override;
  std::optional<game::Placed<game::DailySolver>> daily_place_of(const game::Person& player,
                                                                game::Date date) override;
  std::int64_t count_daily_solver(game::Date date) override;

  bool is_today_in_a_league(const std::string& user, game::Date date) override;
  std::string league_code() override;
  std::optional<game::JoinedGroup> join_by_code(const std::string& code) override;
  void set_membership(bool is_member) override;
  std::string issue_receipt(const game::Solve& solve) override;
  std::optional<game::Solve> find_receipt(const std::string& code) override;
  void claim_receipt(const std::string& code) override;

  std::optional<std::string> open_room(const std::string& maker,
                                       const game::NewRoom& room) override;
  std::string results_key(const std::string& room) override;
  std::optional<game::ChatState> room_state(const std::string& room) override;
  void report_missing_url() override;
  std::optional<game::NameRefusal> claim_name(const game::Actor& actor,
                                              const std::string& name) override;

 private:
  const std::string& platform() const { return game_.chat.platform; }
  const chat::User& sender() const { return request_->message.user; }
  std::string zone_of(const game::Chat& group);
  /// The last season is the whole of an earlier board.
  std::pair<store::ScoreBoard, game::Period> board_for(game::Period period) const;

  store::Transaction& tables_;
  Context& context_;
  const game::GameContext& game_;
  const Request* request_;
  Access access_;
  std::uint64_t seed_;
  /// Slow to seed, and most moves deal nothing.
  std::optional<std::mt19937_64> random_;
  std::map<game::Date, game::DailyPuzzle> puzzles_;
};

}  // namespace bot24::service
