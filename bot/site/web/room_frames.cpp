#include "bot/site/web/room_frames.hpp"

#include <ranges>

#include "bot/chat/message.hpp"
#include "bot/game/operations.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/scoring.hpp"
#include "bot/site/web/views.hpp"

namespace bot24::site::web {
namespace {

namespace json = boost::json;

constexpr std::size_t leaders_listed = 10;
constexpr std::size_t podium_places = 3;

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

json::value podium_view(const game::ChatState& state, const auto& rows) {
  if (!state.podium) return nullptr;
  json::array at_place;
  for (std::size_t place = 1; place <= podium_places; ++place) {
    at_place.emplace_back(std::ranges::count_if(
        rows, [&](const auto& row) { return row.place == place && row.points > 0; }));
  }
  return json::object{{"end", name_of(state.podium->why)}, {"atPlace", std::move(at_place)}};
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
      const auto gone = std::ranges::find(view.departed, player.id, &store::NameHolder::id);
      const std::string_view former = gone == view.departed.end() ? std::string_view() : gone->name;
      rows.push_back(
          {player.id, std::string(member ? member.mapped() : former), points, !member.empty()});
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
    return has_solved(row) || (row.is_seated && audience.present.contains(row.id));
  };
  json::array leaders;
  for (const Row& row : rows_ | std::views::take(leaders_listed))
    leaders.push_back(player_view(row));
  shared_ = {{"round", nullptr},
             {"ended", ended_view(state, now)},
             {"match", match_view(state, now)},
             {"podium", podium_view(state, rows_)},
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
  if (row != nullptr && row->is_seated) state["me"] = player_view(*row);
  const game::Person player{tab.visitor};
  if (const auto* round = game::mode_of(view_.state.order.mode).round_of(view_.state, player)) {
    state["round"] = round_view(view_.state, *round, now_);
    const auto effort = std::ranges::find(round->efforts, player, &game::Effort::player);
    state["help"] =
        help_for(*round, effort == round->efforts.end() ? game::Effort{} : *effort, tab.language);
  }
  if (tab.visitor == view_.room.maker) {
    state["isMaker"] = true;
    auto& roster = state["roster"].emplace_array();
    for (const Row& seat : rows_) roster.push_back(player_view(seat));
    add_rulings(state);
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
                    {"present", row.is_seated && audience_.present.contains(row.id)}};
  if (row.name.empty()) view["tag"] = tags_.of(row.id);
  if (row.effort != nullptr && row.effort->taken) {
    view["gain"] = row.effort->points;
    view["taken"] = row.effort->taken->count();
  }
  return view;
}

void RoomFrames::add_rulings(json::object& state) const {
  auto& removed = state["removed"].emplace_array();
  for (const auto& [id, name] : view_.removed)
    removed.push_back(json::object{{"user", id}, {"name", name}, {"tag", tags_.of(id)}});
  auto& claims = state["claims"].emplace_array();
  for (const auto& [asker, holder] : view_.claims) {
    const auto seat = row_of_.find(holder);
    if (seat != row_of_.end())
      claims.push_back(json::object{
          {"asker", asker}, {"tag", tags_.of(asker)}, {"seat", player_view(rows_[seat->second])}});
  }
}

const json::object& RoomFrames::help_for(const game::Round& round, const game::Effort& effort,
                                         const std::string& language) {
  const game::Work work{.hints = effort.hints, .hinted = effort.hinted};
  std::string place = language + std::to_string(round.id);
  for (const auto& step : work.hinted.from) place += "\n" + game::postfix_of(step);
  json::object& help = hints_[{work.hint_level(), place}];
  if (help.empty())
    help = hints_view(round.puzzle, work, !round.own_hand,
                      wording::ReplyWriter(catalogues_[language], game::room_venue));
  return help;
}

}  // namespace bot24::site::web
