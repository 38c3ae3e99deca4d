#include "bot/commands/consent.hpp"

#include <algorithm>
#include <tuple>

#include "bot/commands/settings.hpp"
#include "bot/game/votes.hpp"

namespace bot24::commands {
namespace {

using game::Actor;
using game::ChatState;
using game::Chooser;
using game::GroupChoices;

/// The names of the choices in which they differ. These names are stored.
std::vector<std::string> differences(const GroupChoices& one, const GroupChoices& other) {
  auto names = keys_that_differ(one.settings, other.settings);
  const auto schedule = [](const GroupChoices& of) {
    return std::tie(of.subscribed, of.push_time, of.push_days, of.push_series);
  };
  if (schedule(one) != schedule(other)) names.emplace_back("subscription");
  return names;
}

bool silences_bot(const game::ChatSettings& wanted, const game::ChatSettings& present) {
  return wanted.listen > present.listen ||
         (wanted.hours != present.hours && !wanted.hours.is_all_day());
}

bool is_someone_elses(const std::string& choice, const ChatState& state, const Actor& actor) {
  if (std::ranges::count(differences(choices_of(state), {}), choice) == 0) return false;
  // A choice that was stored without its chooser is nobody's own.
  const auto chooser = std::ranges::find(state.choosers, choice, &Chooser::choice);
  return chooser == state.choosers.end() || chooser->user != actor.person.id;
}

bool undoes_someone_elses(std::vector<std::string> changed, const ChatState& state,
                          const Actor& actor) {
  // Another zone moves the hours and the time of the push.
  if (std::ranges::count(changed, "zone") > 0)
    changed.insert(changed.end(), {"hours", "subscription"});
  return std::ranges::any_of(
      changed, [&](const std::string& choice) { return is_someone_elses(choice, state, actor); });
}

void note_choosers(ChatState& state, const std::vector<std::string>& changed,
                   const GroupChoices& wanted, const std::string& user) {
  const auto chosen = differences(wanted, {});
  for (const auto& choice : changed) {
    std::erase_if(state.choosers, [&](const Chooser& old) { return old.choice == choice; });
    // What is back as a new chat has it is anyone's to choose.
    if (std::ranges::count(chosen, choice) > 0) state.choosers.push_back({choice, user});
  }
}

}  // namespace

GroupChoices choices_of(const ChatState& state) {
  const auto push = state.subscription.value_or(game::Subscription{});
  return {state.settings, state.subscription.has_value(), push.time_of_day, push.weekdays,
          push.series};
}

bool consent_to(game::GameContext& context, const GroupChoices& wanted, Notice call_for_second) {
  const Actor& actor = *context.actor;
  ChatState& state = context.state;
  const auto changed = differences(wanted, choices_of(state));
  if (!context.venue.has_members || changed.empty()) return true;
  const bool is_unknown = actor.role == game::Role::unknown;
  if (is_unknown && wanted.settings.admins_start && !state.settings.admins_start) {
    context.tell(Notice{"notice.admins_unknown"});
    return false;
  }
  const bool needs_second = is_unknown && (silences_bot(wanted.settings, state.settings) ||
                                           undoes_someone_elses(changed, state, actor));
  if (needs_second &&
      !is_seconded(context, {.motion = "set", .at = context.now, .choices = wanted})) {
    call_for_second.tone = Notice::Tone::call_for_vote;
    context.tell(call_for_second);
    return false;
  }
  // What two people agreed on is neither's alone.
  note_choosers(state, changed, wanted, needs_second ? "" : actor.person.id);
  return true;
}

}  // namespace bot24::commands
