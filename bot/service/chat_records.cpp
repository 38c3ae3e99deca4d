#include "bot/service/chat_records.hpp"

#include "bot/chat/text.hpp"
#include "bot/chat/tickets.hpp"
#include "bot/game/daily/league.hpp"
#include "bot/service/names.hpp"
#include "bot/service/random_id.hpp"
#include "bot/service/rooms/match_results.hpp"

namespace bot24::service {

std::vector<store::Leagues::Haunt> ChatRecords::haunts_of(const std::string& user) {
  constexpr std::size_t max_chats = 50;
  auto haunts =
      tables_.leagues.haunts_of(platform(), user, game_.today - game::league_membership, max_chats);
  std::ranges::sort(haunts, {}, [](const auto& haunt) { return haunt.chat.id; });
  return haunts;
}

std::mt19937_64& ChatRecords::random() { return random_ ? *random_ : random_.emplace(seed_); }

std::pair<store::ScoreBoard, game::Period> ChatRecords::board_for(game::Period period) const {
  if (period != game::Period::last_season) return {board(), period};
  return {{game_.chat, game_.state.season - 1}, game::Period::all_time};
}

std::vector<game::Standing> ChatRecords::ranking(game::Period period, game::Date date) {
  const auto [scores, span] = board_for(period);
  return tables_.scores.top(scores, span, date, game::intent::ranking_length);
}

std::optional<game::Placed<game::Standing>> ChatRecords::place_of(const game::Person& player,
                                                                  game::Period period,
                                                                  game::Date date) {
  const auto [scores, span] = board_for(period);
  return tables_.scores.place_of(scores, span, date, player);
}

bool ChatRecords::is_ranked(const std::string& user) {
  return tables_.scores.has_points(board(), user);
}

bool ChatRecords::has_looked_up(const std::string& user, const game::Puzzle& puzzle) {
  return context_.recent.has_looked_up(platform(), user, puzzle, game_.now);
}

game::Standing ChatRecords::totals(const game::Person& player) {
  return tables_.scores.totals(platform(), player);
}

game::Player ChatRecords::direct_player() { return tables_.players.load(game_.chat); }

bool ChatRecords::is_direct_player_banned() { return tables_.players.is_banned(game_.chat); }

const game::DailyPuzzle& ChatRecords::daily_puzzle(game::Date date) {
  if (!puzzles_.contains(date)) {
    // Rules that want a day's puzzle mostly want the day before's too.
    for (auto& puzzle : tables_.puzzles.up_to(date)) puzzles_.try_emplace(puzzle.date, puzzle);
  }
  game::DailyPuzzle& puzzle = puzzles_.at(date);
  // The first to ask for a date's puzzle stores it, which a reader cannot.
  if (puzzle.hand.empty() && access_ == Access::write) puzzle = tables_.puzzles.on(date);
  return puzzle;
}

std::vector<game::DailySheet> ChatRecords::sheets_seen_by(const std::string& user,
                                                          game::Date date) {
  std::vector<game::DailySheet> sheets;
  for (const auto& haunt : haunts_of(user)) {
    if (haunt.chat.id == game_.chat.id) continue;
    // It is about to be credited. Locking it before the puzzle's count keeps one order for all.
    if (haunt.is_league) tables_.chats.lock(haunt.chat);
    sheets.push_back(game::entry_on(tables_.chats.load(haunt.chat).daily, date));
  }
  return sheets;
}

std::vector<game::DailySolver> ChatRecords::daily_ranking(game::Date date) {
  return tables_.daily_solvers.top(game_.chat, date, game::intent::ranking_length);
}

std::int64_t ChatRecords::daily_ranking_size(game::Date date) {
  return tables_.daily_solvers.count(game_.chat, date);
}

std::optional<game::Placed<game::DailySolver>> ChatRecords::daily_place_of(
    const game::Person& player, game::Date date) {
  return tables_.daily_solvers.place_of(game_.chat, date, player.id);
}

std::int64_t ChatRecords::count_daily_solver(game::Date date) {
  return tables_.puzzles.count_solver(date);
}

bool ChatRecords::is_today_in_a_league(const std::string& user, game::Date date) {
  return std::ranges::any_of(haunts_of(user), [&](const auto& haunt) {
    return haunt.is_league && game::local_date(game_.now, zone_of(haunt.chat)) == date;
  });
}

std::string ChatRecords::zone_of(const game::Chat& group) {
  const game::ChatState state = tables_.chats.load(group);
  return game::zone_of(state, context_.rules);
}

std::string ChatRecords::league_code() {
  std::string code = context_.tags.key_for("\tleague\t" + platform() + "\t" + game_.chat.id)
                         .substr(0, chat::Ticket::code_length);
  tables_.leagues.add_code(code, game_.chat);
  return code;
}

std::optional<game::JoinedGroup> ChatRecords::join_by_code(const std::string& code) {
  const auto group = tables_.leagues.group_with_code(platform(), code);
  if (!group) return std::nullopt;
  const bool is_member = tables_.leagues.admit(*group, sender().id, chat::tidy_name(sender().name));
  return {{zone_of(*group), !is_member}};
}

void ChatRecords::set_membership(bool is_member) {
  using enum store::Leagues::Choice;
  if (!game_.chat.group) return tables_.leagues.leave_all(platform(), sender().id);
  tables_.leagues.choose(game_.chat, sender().id, is_member ? joined : left);
}

std::string ChatRecords::issue_receipt(const game::Solve& solve) {
  const Sender* pusher = context_.sender_of(platform());
  if (game_.chat.group || pusher == nullptr || pusher->knows_members_in_private()) return {};
  // Their groups do know them after all.
  if (std::ranges::any_of(haunts_of(sender().id), &store::Leagues::Haunt::is_league)) return {};
  const std::string solver = id_across_platforms(context_, platform(), sender().id);
  for (;;) {
    std::string code = random_id().substr(0, chat::Ticket::code_length);
    if (tables_.receipts.add(code, solver, solve)) return code;
  }
}

std::optional<game::Solve> ChatRecords::find_receipt(const std::string& code) {
  return tables_.receipts.find(code, id_across_platforms(context_, platform(), sender().id));
}

void ChatRecords::claim_receipt(const std::string& code) {
  tables_.receipts.claim(code, id_across_platforms(context_, platform(), sender().id));
}

std::optional<std::string> ChatRecords::open_room(const std::string& maker,
                                                  const game::NewRoom& room) {
  const auto& id = request_->new_room_id;
  const auto owner = maker.empty() ? "" : id_across_platforms(context_, platform(), maker);
  if (!id || !tables_.rooms.add(*id, owner, game_.now, context_.rooms->max_rooms, room.kept_until))
    return std::nullopt;
  if (room.state != game::ChatState{})
    tables_.chats.save({context_.rooms->platform, *id, true}, room.state, {});
  return id;
}

std::string ChatRecords::results_key(const std::string& room) {
  return key_to_results(context_.tags, room);
}

std::optional<game::ChatState> ChatRecords::room_state(const std::string& room) {
  game::ChatState state = tables_.chats.load({context_.rooms->platform, room, true});
  if (!state.match) return std::nullopt;
  for (auto& standing : state.match->standings)
    standing.player.id = id_of_seat(room, standing.player.id);
  return state;
}

void ChatRecords::report_missing_url() {
  const std::string fault = "a link to a room or a worksheet was asked for: set server.public_url";
  context_.faults.note(platform() + ": " + fault);
  context_.usage.note_fault(platform(), fault, Remedy::set_public_url, game_.now);
}

std::optional<game::NameRefusal> ChatRecords::claim_name(const game::Actor& actor,
                                                         const std::string& name) {
  return service::claim_name(tables_, context_, {platform()}, {actor.person.id, name},
                             actor.record);
}

}  // namespace bot24::service
