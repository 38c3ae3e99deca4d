#include "bot/site/web/room_frames.hpp"

#include <ranges>

#include "bot/chat/message.hpp"
#include "bot/game/operations.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/scoring.hpp"
#include "bot/site/web/views.hpp"
#include "bot/wording/wording.hpp"

namespace bot24::site::web {
namespace {

namespace json = boost::json;

constexpr std::size_t leaders_listed = 10;

json::value ended_view(const game::ChatState& state, game::Instant now) {
  if (!state.last_round || state.round) return nullptr;
  const game::EndedRound& ended = *state.last_round;
  std::vector<int> finds;
  for (const auto& effort : ended.efforts) game::count_find(finds, effort.solution);
  json::object view = finds_view(ended.puzzle, finds, !ended.takes_runners_up);
  view["id"] = ended.id;
  if (ended.takes_runners_up && state.match)
    view["openFor"] = (ended.at + game::late_window - now).count();
  return view;
}

json::value match_view(const game::ChatState& state, game::Instant now) {
  if (!state.match) return nullptr;
  json::object view{{"dealt", state.match->dealt},
                    {"rounds", state.match->rounds},
                    {"isRace", state.order.mode != game::ModeName::everyone}};
  if (state.is_held()) {
    view["isPaused"] = true;
  } else if (state.match->resumes_at) {
    view["resumesIn"] = (*state.match->resumes_at - now).count();
  }
  return view;
}

json::value podium_view(const game::ChatState& state) {
  if (!state.podium) return nullptr;
  const auto& standings = state.podium->match.standings;
  const std::int64_t best = standings.empty() ? 0 : standings.front().points;
  return json::object{{"end", name_of(state.podium->why)},
                      {"winners", std::ranges::count(standings, best, &game::Standing::points)}};
}

const std::vector<game::Effort>& latest_efforts(const game::ChatState& state) {
  static const std::vector<game::Effort> none;
  if (state.round) return state.round->efforts;
  return state.last_round ? state.last_round->efforts : none;
}

}  // namespace

std::vector<RoomFrames::Row> RoomFrames::rows_of(const service::RoomView& view) {
  std::vector<Row> rows;
  std::unordered_map<std::string_view, std::string_view> unplaced;
  for (const auto& [id, name] : view.members) unplaced.emplace(id, name);
  if (const game::Match* match = view.state.latest_match()) {
    for (const auto& [player, points, wins] : match->standings) {
      const auto member = unplaced.extract(player.id);
      rows.push_back({player.id, std::string(member ? member.mapped() : ""), points});
    }
  }
  for (const auto& [id, name] : view.members) {
    if (unplaced.contains(id)) rows.push_back({id, name});
  }
  // A fine can leave someone below those who have not scored.
  std::ranges::stable_sort(rows, std::greater{}, &Row::points);
  return rows;
}

RoomFrames::RoomFrames(const service::RoomView& view, const Seats::Audience& audience,
                       const wording::Catalogues& catalogues, const wording::Tags& tags,
                       game::Instant now)
    : view_(view),
      audience_(audience),
      catalogues_(catalogues),
      tags_(tags),
      now_(now),
      rows_(rows_of(view)) {
  const game::ChatState& state = view.state;
  for (std::size_t at = 0; at < rows_.size(); ++at) {
    const bool is_tied = at > 0 && rows_[at - 1].points == rows_[at].points;
    rows_[at].place = is_tied ? rows_[at - 1].place : at + 1;
    row_of_[rows_[at].id] = at;
  }
  for (const auto& effort : latest_efforts(state)) {
    if (const auto row = row_of_.find(effort.player.id); row != row_of_.end())
      rows_[row->second].effort = &effort;
  }
  const auto has_solved = [](const Row& row) { return row.effort != nullptr && row.effort->taken; };
  const auto is_playing = [&](const Row& row) {
    return has_solved(row) || (!row.name.empty() && audience.present.contains(row.id));
  };
  json::array leaders;
  for (const Row& row : rows_ | std::views::take(leaders_listed))
    leaders.push_back(player_view(row));
  shared_ = {{"round", nullptr},
             {"ended", ended_view(state, now)},
             {"match", match_view(state, now)},
             {"podium", podium_view(state)},
             {"players", std::move(leaders)},
             {"seated", rows_.size()},
             {"playing", std::ranges::count_if(rows_, is_playing)},
             {"solved", std::ranges::count_if(rows_, has_solved)},
             {"locked", view.room.locked}};
  if (audience.host_away)
    shared_["takeOverIn"] = (Attendance::host_patience - *audience.host_away).count();
  if (state.challenge) challenge_.emplace(*state.challenge, now);
}

std::string RoomFrames::to(const Seats::Tab& tab) {
  json::monotonic_resource memory;
  json::object frame(&memory);
  auto& state = (frame["state"] = shared_).get_object();
  const auto own = row_of_.find(tab.visitor);
  const Row* row = own == row_of_.end() ? nullptr : &rows_[own->second];
  if (row != nullptr && !row->name.empty()) state["me"] = player_view(*row);
  const game::Person player{tab.visitor};
  if (const auto* round = game::mode_of(view_.state.order.mode).round_of(view_.state, player)) {
    state["round"] = round_view(view_.state, *round, now_);
    const auto effort = std::ranges::find(round->efforts, player, &game::Effort::player);
    if (effort != round->efforts.end() && effort->hints > 0)
      state["hint"] = hint_text(*round, *effort, tab.language);
  }
  if (tab.visitor == view_.room.maker) {
    state["isMaker"] = true;
    auto& roster = state["roster"].emplace_array();
    for (const Row& seat : rows_) roster.push_back(player_view(seat));
  } else if (tab.visitor == view_.room.host) {
    state["roster"] = shared_.at("players");
  }
  if (challenge_) challenge_->adapt(state, player);
  return json::serialize(frame);
}

json::object RoomFrames::player_view(const Row& row) const {
  json::object view{{"user", row.id},
                    {"name", row.name},
                    {"place", row.place},
                    {"points", row.points},
                    {"present", audience_.present.contains(row.id)}};
  if (row.name.empty()) view["tag"] = tags_.of(row.id);
  if (row.effort != nullptr && row.effort->taken) view["gain"] = row.effort->points;
  return view;
}

const std::string& RoomFrames::hint_text(const game::Round& round, const game::Effort& effort,
                                         const std::string& language) {
  const game::Work work{.hints = effort.hints, .hinted = effort.hinted};
  std::string place = language + std::to_string(round.id);
  for (const auto& step : work.hinted.from) place += "\n" + game::postfix_of(step);
  std::string& text = hints_[{work.hint_level(), place}];
  if (!text.empty()) return text;
  const game::outcome::Hinted hinted{.exercise = {round.puzzle},
                                     .clue = game::last_hint({round.puzzle}, work),
                                     .in_play = true,
                                     .may_be_trap = round.may_be_trap,
                                     .is_further = effort.hinted.further > 0};
  text = wording::word(wording::ReplyWriter(catalogues_[language], game::room_venue), hinted).text;
  return text;
}

}  // namespace bot24::site::web
