#include "bot/game/consent.hpp"

#include <algorithm>
#include <boost/pfr/tuple_size.hpp>
#include <tuple>

namespace bot24::game {
namespace {

/// The names of the choices in which they differ. These names are stored.
std::vector<std::string> differences(const GroupChoices& one, const GroupChoices& other) {
  static_assert(boost::pfr::tuple_size_v<ChatSettings> == 12, "compare each setting below");
  std::vector<std::string> names;
  const auto compare = [&](const char* name, auto member) {
    if (one.settings.*member != other.settings.*member) names.emplace_back(name);
  };
  compare("language", &ChatSettings::language);
  compare("zone", &ChatSettings::zone);
  compare("seconds", &ChatSettings::seconds);
  compare("level", &ChatSettings::level);
  compare("cards", &ChatSettings::highest_card);
  compare("powers", &ChatSettings::powers);
  compare("traps", &ChatSettings::traps);
  compare("listen", &ChatSettings::listen);
  compare("pause", &ChatSettings::pause);
  compare("hours", &ChatSettings::hours);
  compare("start", &ChatSettings::admins_start);
  if (std::tie(one.subscribed, one.push_time) != std::tie(other.subscribed, other.push_time))
    names.emplace_back("subscription");
  return names;
}

bool silences_bot(const ChatSettings& wanted, const ChatSettings& present) {
  return wanted.listen > present.listen ||
         (wanted.hours != present.hours && !wanted.hours.is_all_day());
}

bool is_someone_elses(const std::string& choice, const ChatState& state, const Actor& actor) {
  if (std::ranges::count(differences(choices_of(state), {}), choice) == 0) return false;
  // A choice from before choosers were noted has none.
  const auto chooser = std::ranges::find(state.choosers, choice, &Chooser::choice);
  return chooser == state.choosers.end() || chooser->user != actor.person.id;
}

bool undoes_someone_elses(std::vector<std::string> changed, const ChatState& state,
                          const Actor& actor) {
  // Another zone moves the times of both.
  if (std::ranges::count(changed, "zone") > 0)
    changed.insert(changed.end(), {"hours", "subscription"});
  return std::ranges::any_of(
      changed, [&](const std::string& choice) { return is_someone_elses(choice, state, actor); });
}

/// True if someone else has just wanted the same. Otherwise their own wish is kept.
bool is_seconded(GameContext& context, const Actor& actor, const GroupChoices& wanted) {
  auto& proposals = context.state.proposals;
  std::erase_if(proposals, [&](const Proposal& old) {
    return old.by == actor.person.id || !is_recent(old.at, context.now, time_to_agree);
  });
  if (std::erase_if(proposals, [&](const Proposal& other) { return other.choices == wanted; }) > 0)
    return true;
  proposals.push_back({wanted, actor.person.id, context.now});
  return false;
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
  const auto& subscription = state.subscription;
  return {state.settings, subscription.has_value(),
          subscription ? subscription->time_of_day : std::nullopt};
}

bool consent_to(GameContext& context, const Actor& actor, const GroupChoices& wanted,
                outcome::Notice call_for_second) {
  ChatState& state = context.state;
  const auto changed = differences(wanted, choices_of(state));
  if (!context.chat.group || changed.empty()) return true;
  const bool is_unknown = actor.role == Role::unknown;
  if (is_unknown && wanted.settings.admins_start && !state.settings.admins_start) {
    context.tell(outcome::Notice::admins_unknown);
    return false;
  }
  const bool needs_second = is_unknown && (silences_bot(wanted.settings, state.settings) ||
                                           undoes_someone_elses(changed, state, actor));
  if (needs_second && !is_seconded(context, actor, wanted)) {
    context.tell(call_for_second);
    return false;
  }
  // What two people agreed on is neither's alone.
  note_choosers(state, changed, wanted, needs_second ? "" : actor.person.id);
  return true;
}

}  // namespace bot24::game
