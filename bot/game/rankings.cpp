#include "bot/game/rules.hpp"

#include "bot/game/consent.hpp"

namespace bot24::game {

void show_ranking(GameContext& context, const Actor& actor, const intent::Top& top) {
  if (top.period == Period::last_season && context.state.season == 0)
    return context.tell(outcome::Notice::no_last_season);
  const bool needs_name = !context.chat.group && actor.record.name.empty();
  context.tell(outcome::Leaderboard{top.period, context.records.ranking(top.period), needs_name});
}

void show_daily_ranking(GameContext& context, const Actor& actor, bool is_for_page) {
  outcome::DailyRanking ranking{context.todays_puzzle(), context.records.daily_ranking()};
  if (const auto effort = entry_on(actor.record.daily, context.today); effort.taken) {
    ranking.own = {actor.person, effort.hints, *effort.taken};
    ranking.needs_name = !is_for_page && !context.chat.group && actor.record.name.empty();
  }
  context.tell(std::move(ranking));
}

void show_record(GameContext& context, const Actor& actor) {
  context.tell(outcome::Record{context.records.totals(actor.person),
                               report_on(actor.record.streak, context.today),
                               progress_of(actor.record.practice)});
}

void start_season(GameContext& context, const Actor& actor, const intent::NewSeason& wish) {
  constexpr std::chrono::minutes time_to_confirm{2};
  // The direct chats' ranking is everyone's.
  if (!context.chat.group) return context.tell(outcome::Notice::season_needs_group);
  ChatState& state = context.state;
  const std::string& user = actor.person.id;
  const auto& asked = state.season_requests;
  const auto& vote = state.season_vote;
  const bool was_asked =
      asked && asked->user == user && is_recent(asked->at, context.now, time_to_confirm);
  const bool has_vote = vote && is_recent(vote->at, context.now, time_to_agree);
  if (!wish.confirmed || (!was_asked && !has_vote)) {
    state.season_requests = {user, 1, context.now};
    return context.tell(outcome::Notice::confirm_new_season);
  }
  state.season_requests.reset();

  auto best = context.records.ranking(Period::all_time);
  const bool is_seconded = has_vote && vote->user != user && context.records.is_ranked(user);
  if (actor.role == Role::unknown && !best.empty() && !is_seconded) {
    state.season_vote = {user, 1, context.now};
    return context.tell(outcome::Notice::second_season_needed);
  }
  state.season_vote.reset();
  // An empty season must not take the place of the last one.
  if (!best.empty()) ++state.season;
  context.tell(outcome::NewSeason{std::move(best)});
}

}  // namespace bot24::game
