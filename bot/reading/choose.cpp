#include "bot/reading/choose.hpp"

#include "bot/reading/objections.hpp"
#include "bot/reading/recognisers/command.hpp"
#include "bot/reading/recognisers/guess.hpp"
#include "bot/reading/recognisers/other_maths.hpp"
#include "bot/reading/recognisers/overheard.hpp"
#include "bot/reading/recognisers/request.hpp"
#include "bot/reading/recognisers/talk.hpp"
#include "bot/reading/recognisers/weekdays.hpp"
#include "bot/reading/strict.hpp"

namespace bot24::reading {
namespace {

constexpr std::array when_addressed{recognise_guess,       recognise_weekly_schedule,
                                    recognise_other_maths, recognise_command,
                                    recognise_numbers,     recognise_talk};
constexpr std::array when_overheard{overhear_hand, overhear_command, overhear_answer,
                                    overhear_follow_up};

std::optional<Candidate> best_of(std::span<Recogniser* const> recognisers, const Context& context) {
  std::optional<Candidate> best;
  for (Recogniser* recognise : recognisers) {
    auto offer = recognise(context);
    if (!offer || (best && offer->fit <= best->fit)) continue;
    // A follow-up needs an earlier hand. Without one, the complaint stands.
    auto* follow_up = std::get_if<FollowUp>(&offer->meaning);
    if (auto* complaint = best ? std::get_if<Complaint>(&best->meaning) : nullptr;
        complaint && follow_up)
      follow_up->otherwise = std::move(*complaint);
    best = std::move(offer);
    if (best->fit == Candidate::sure) break;
  }
  return best;
}

}  // namespace

Heard how_it_is_heard(const Context& context) {
  const game::Listen listen = context.situation.listen;
  const auto& command = context.command;
  const Token& first = token_at(context.tokens, 0);
  if (!context.situation.group) return Heard::addressed;
  if (listen == game::Listen::off && !(command && command->name == "set")) return Heard::not_at_all;
  // A leading mention that the platform left in is someone else's.
  if (context.situation.addressed || (command && command->slashed && !first.is(Symbol::mention)))
    return Heard::addressed;
  if (first.text == "/") return Heard::called;
  if (listen != game::Listen::all) return Heard::not_at_all;
  return first.is("game.call") ? Heard::called : Heard::overheard;
}

Meaning choose(const Context& context, Heard heard, std::optional<Complaint> fault) {
  if (heard == Heard::not_at_all || (fault && heard != Heard::addressed)) return Silence{};
  auto best = fault                       ? Candidate{std::move(*fault)}
              : heard == Heard::addressed ? best_of(when_addressed, context)
                                          : best_of(when_overheard, context);
  if (!best && heard != Heard::addressed) return Silence{};
  if (!best) best = {Help{.asked = false}};
  Meaning meaning =
      fault ? std::move(best->meaning) : unless_objected_to(std::move(*best), context);
  return !context.situation.strict || is_for_the_game(meaning, context) ? meaning : Silence{};
}

}  // namespace bot24::reading
