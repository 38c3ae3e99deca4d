#include "bot/commands/table.hpp"

#include <algorithm>
#include <array>
#include <boost/mp11/algorithm.hpp>

#include "bot/commands/challenge.hpp"
#include "bot/commands/links.hpp"
#include "bot/commands/menu.hpp"
#include "bot/commands/player.hpp"
#include "bot/commands/rankings.hpp"
#include "bot/commands/settings.hpp"
#include "bot/commands/subscription.hpp"
#include "bot/game/daily/daily.hpp"
#include "bot/game/daily/league.hpp"
#include "bot/game/daily/posts.hpp"
#include "bot/game/moves.hpp"
#include "bot/game/rounds/control.hpp"
#include "bot/game/steps.hpp"
#include "bot/game/turn.hpp"
#include "bot/game/votes.hpp"
#include "bot/reading/recognisers/command_parsers.hpp"

namespace bot24::commands {
namespace {

using namespace reading;
using game::Intent;
using enum Access;

template <class Taker, class Wish>
Wish wish_of(void (*)(Taker&, const Wish&));

/// The `Rule` for a function that takes a `Turn` or the game's context, and an intent.
template <auto function, class Wish = decltype(wish_of(function))>
constexpr Rule rule{boost::mp11::mp_find<Intent, Wish>::value, [](Turn& turn, const Intent& wish) {
                      if constexpr (std::invocable<decltype(function), Turn&, Wish>) {
                        function(turn, std::get<Wish>(wish));
                      } else {
                        function(turn.game, std::get<Wish>(wish));
                      }
                    }};

template <class Wish>
std::optional<Meaning> bare(const reading::Command& command, const Context& context) {
  return read_bare(command, context, Wish{});
}

template <class Wish>
std::optional<Meaning> bare_or_confirmed(const reading::Command& command, const Context& context) {
  return read_confirmable(command, context, Wish{command.has("option.confirm")});
}

/// The command only says the catalogues' `help.<name>`.
std::optional<Meaning> says_its_text(const reading::Command& command, const Context& context) {
  return read_bare(command, context, Help{.topic = command.name});
}

bool starts_are_limited(const Intent& /*wish*/, const game::Scene& scene) {
  return scene.venue.control == game::Venue::Control::host || scene.state.settings.admins_start;
}

bool hints_take_turns(const Intent& wish, const game::Scene& scene) {
  const auto& round = scene.state.round;
  return std::get<Ask>(wish).wants == Ask::Wants::hint && !scene.venue.hints_are_private && round &&
         round->work.hints > 0;
}

bool changes_settings(const Intent& wish, const game::Scene& /*scene*/) {
  return !std::get<intent::Set>(wish).keys.empty();
}

// Menus list their commands in this order.
// clang-format off
constexpr auto table = std::to_array<Command>({
    {.name = "play", .slots = read_play, .run = rule<game::start_play>, .access = by_role,
     .role_matters = starts_are_limited, .is_in_menu = true},
    {.name = "hint", .slots = read_hint, .run = rule<game::ask>, .access = by_role,
     .role_matters = hints_take_turns, .takes_last_hand = true, .is_in_menu = true},
    {.name = "skip", .slots = bare<intent::Skip>, .run = rule<game::give_up>, .access = by_role,
     .takes_last_hand = true, .is_in_menu = true},
    {.name = "stop", .slots = bare<intent::Stop>, .run = rule<game::stop_match>, .access = by_role,
     .is_in_menu = true},
    {.name = "daily", .slots = read_daily, .run = rule<game::show_daily>, .is_in_menu = true},
    {.name = "top", .slots = read_top, .run = rule<show_ranking>, .only_reads = true,
     .is_in_menu = true},
    {.name = "stats", .slots = read_stats, .run = rule<show_record>, .only_reads = true,
     .is_in_menu = true},
    {.name = "subscribe", .slots = read_subscribe, .run = rule<subscribe>, .access = admins,
     .is_in_menu = true},
    {.name = "unsubscribe", .slots = read_unsubscribe, .run = rule<unsubscribe>, .access = admins,
     .is_open_to_banned = true, .is_in_menu = true},
    {.name = "set", .slots = read_set, .run = rule<change_settings>, .access = admins,
     .role_matters = changes_settings, .is_in_menu = true},
    {.name = "help", .slots = read_help, .is_in_menu = true},
    {.name = "tips", .slots = says_its_text},

    {.name = "check", .slots = read_solve, .run = rule<game::answer>, .takes_last_hand = true,
     .counts_when_sent = true},
    {.name = "mark a page", .run = rule<game::mark_page>, .takes_last_hand = true},
    {.name = "guess a number", .run = rule<game::judge_guess>, .takes_last_hand = true},
    {.name = "undo", .slots = read_undo, .run = rule<game::undo>, .takes_last_hand = true},
    {.name = "impossible", .slots = bare<intent::Impossible>, .run = rule<game::claim_impossible>,
     .counts_when_sent = true},
    {.name = "next", .slots = read_next, .run = rule<game::play_next>, .access = by_role},
    {.name = "pause", .slots = bare<intent::Pause>, .run = rule<game::pause_match>,
     .access = by_role},
    {.name = "resume", .slots = bare<intent::Resume>, .run = rule<game::resume_play>,
     .access = by_role},
    {.name = "post a receipt", .run = rule<game::redeem_receipt>},
    {.name = "leave_league", .slots = read_membership, .run = rule<game::change_membership>},
    {.name = "top daily", .run = rule<show_daily_ranking>, .only_reads = true},
    {.name = "new_season", .slots = bare_or_confirmed<intent::NewSeason>, .run = rule<start_season>,
     .access = admins, .needs_members = "notice.season_needs_group", .confirms = confirm_season},
    {.name = "worksheet", .slots = read_worksheet, .run = rule<offer_worksheet>, .only_reads = true},
    {.name = "room", .slots = bare<intent::Room>, .run = rule<offer_room>, .makes_room = true},
    {.name = "challenge", .slots = read_challenge, .run = rule<offer_challenge>,
     .access = by_role, .role_matters = starts_are_limited, .makes_room = true},
    {.name = "standings", .slots = read_standings, .run = rule<show_standings>, .only_reads = true},
    {.name = "name", .slots = read_name, .run = rule<choose_name>},
    {.name = "forget", .slots = bare_or_confirmed<intent::Forget>, .run = rule<forget_sender>,
     .confirms = confirm_forgetting, .is_open_to_banned = true},

    {.name = "solve", .slots = read_solve},
    {.name = "steps", .slots = read_steps},
    {.name = "stuck", .slots = read_stuck},
    {.name = "no_spoilers", .slots = read_remark},
    {.name = "answer", .slots = read_give_up},
    {.name = "start_over", .slots = read_undo},
    {.name = "cannot", .slots = read_cannot},
    {.name = "yesterday", .slots = read_daily},
    {.name = "earlier_top", .slots = read_top},
    {.name = "rematch", .slots = read_next},
    {.name = "join_league", .slots = read_membership},
    {.name = "practice", .slots = read_practice},
    {.name = "review", .slots = read_review},
});
// clang-format on

constexpr std::size_t intent_of(const Command& command) { return command.run.intent; }

static_assert(
    [] {
      for (std::size_t type = 0; type < std::variant_size_v<Intent>; ++type) {
        if (std::ranges::count(table, type, intent_of) != 1) return false;
      }
      return true;
    }(),
    "each type of intent needs one row with its rule");

std::optional<Meaning> read_slots(const reading::Command& command, const Context& context) {
  if (command.name.empty()) return read_solve(command, context);
  const auto* row = std::ranges::find(table, command.name, &Command::name);
  return row == table.end() ? std::nullopt : row->slots(command, context);
}

/// Whether the intent answers the question that the actor was just asked, or seconds someone who
/// has.
bool is_confirmed(const Turn& turn, const Command& command, const Intent& wish,
                  const std::optional<game::Confirmation>& asked) {
  constexpr std::chrono::minutes time_to_confirm{2};
  const game::Instant now = turn.game.now;
  const bool was_asked = asked && asked->command == command.name &&
                         asked->chat == turn.game.chat.id &&
                         game::is_recent(asked->asked_at, now, time_to_confirm);
  const bool has_vote = std::ranges::any_of(turn.game.state.votes, [&](const game::Vote& vote) {
    return vote.motion == command.name && !game::has_lapsed(vote, now);
  });
  const auto says_so = [](const auto& slots) {
    if constexpr (requires { slots.confirmed; }) return slots.confirmed;
    return false;
  };
  return std::visit(says_so, wish) && (was_asked || has_vote);
}

void enforce_and_run(Turn& turn, const Intent& wish) {
  const Command& command = command_for(wish);
  game::GameContext& game = turn.game;
  const auto asked = std::exchange(turn.actor().record.confirmation, {});
  if (!command.needs_members.empty() && !game.venue.has_members)
    return game.tell(Notice{command.needs_members});
  if (command.access == admins && turn.actor().role == game::Role::member &&
      access_of(wish, game.scene()) == admins)
    return game.tell(Notice{"notice.admins_only"});
  if (command.confirms != nullptr && !is_confirmed(turn, command, wish, asked)) {
    turn.actor().record.confirmation = {std::string(command.name), game.chat.id, game.now};
    return game.tell(command.confirms(game));
  }
  command.run.carry_out(turn, wish);
}

}  // namespace

const Command& command_for(const Intent& intent) {
  return *std::ranges::find(table, intent.index(), intent_of);
}

Access access_of(const Intent& intent, const game::Scene& scene) {
  const Command& command = command_for(intent);
  const bool matters = scene.venue.has_members &&
                       (command.role_matters == nullptr || command.role_matters(intent, scene));
  return matters ? command.access : anyone;
}

Reader make_reader(const wording::Catalogues& catalogues) { return {catalogues, read_slots}; }

std::vector<std::string> menu_commands() {
  std::vector<std::string> names;
  for (const auto& command : table) {
    if (command.is_in_menu) names.emplace_back(command.name);
  }
  return names;
}

Played in_words(game::Effects effects, const ReplyWriter& writer) {
  Played played{std::move(effects)};
  for (const auto& outcome : played.effects.outcomes)
    played.replies.push_back(wording::word(writer, outcome));
  return played;
}

Played play(game::GameContext& game, const game::Actor& actor, const Intent& intent,
            const wording::Voice& voice) {
  Turn turn{game, voice};
  auto effects =
      game::take_turn(game, game::event::Move{actor, [&] { enforce_and_run(turn, intent); }});
  Played played = in_words(std::move(effects), voice.writer(game.state.settings));
  if (turn.reply && !turn.people.empty()) turn.reply->people = std::move(turn.people);
  if (turn.reply) played.replies.push_back(std::move(*turn.reply));
  played.supersedes = std::move(turn.supersedes);
  return played;
}

}  // namespace bot24::commands
