#include "bot/game/rules.hpp"

namespace bot24::game {

void show_ranking(GameContext& context, const Actor& actor, const intent::Top& top) {
  const bool needs_name = !context.chat.group && !actor.record.name_chosen;
  context.tell(outcome::Leaderboard{top.period, context.records.ranking(top.period), needs_name});
}

void show_daily_ranking(GameContext& context, const Actor& actor, bool is_for_page) {
  outcome::DailyRanking ranking{context.todays_puzzle(), context.records.daily_ranking()};
  if (const auto effort = entry_on(actor.record.daily, context.today); effort.taken) {
    ranking.own = {actor.person, effort.hints, *effort.taken};
    ranking.needs_name = !is_for_page && !context.chat.group && !actor.record.name_chosen;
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
  auto& asked = context.state.season_requests;
  const bool was_warned =
      asked && asked->user == actor.person.id && context.now - asked->at <= time_to_confirm;
  if (!wish.confirmed || !was_warned) {
    asked = {actor.person.id, 1, context.now};
    return context.tell(outcome::Notice::confirm_new_season);
  }
  asked.reset();
  context.tell(outcome::NewSeason{context.records.ranking(Period::all_time)});
  context.effects.new_season = true;
}

}  // namespace bot24::game
