#include "bot/reading/conversation.hpp"

#include <algorithm>
#include <array>
#include <boost/mp11/algorithm.hpp>

#include "bot/reading/command_parsers.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::reading {
namespace {

namespace intent = game::intent;

enum class Menu { listed, unlisted };

struct CommandRow {
  /// Its words are the catalogues' `command.<name>`.
  std::string_view name;
  CommandParser* parse;
  /// The place among `game::Intent` of what it asks for. Rows that share one share their access.
  std::size_t intent;
  Access access;
  Menu menu;
};

template <class Intent>
constexpr CommandRow row(std::string_view name, CommandParser* parse, Access access, Menu menu) {
  return {name, parse, boost::mp11::mp_find<game::Intent, Intent>::value, access, menu};
}

/// The parser of a command that takes nothing.
template <class Intent>
std::optional<Meaning> bare(const Command& command, const Context& context) {
  return read_bare(command, context, Intent{});
}

using enum Access;
using enum Menu;

constexpr std::array command_table{
    row<intent::Play>("play", read_play, anyone, listed),
    row<intent::Hint>("hint", read_hint, anyone, listed),
    row<intent::Skip>("skip", bare<intent::Skip>, by_role, listed),
    row<intent::Stop>("stop", bare<intent::Stop>, by_role, listed),
    row<intent::Daily>("daily", read_daily, anyone, listed),
    row<intent::Top>("top", read_top, anyone, listed),
    row<intent::Stats>("stats", read_stats, anyone, listed),
    row<intent::Subscribe>("subscribe", read_subscribe, admins, listed),
    row<intent::Unsubscribe>("unsubscribe", read_unsubscribe, admins, listed),
    row<intent::Set>("set", read_set, admins, listed),
    row<Help>("help", read_help, anyone, listed),
    row<intent::Solve>("solve", read_solve, anyone, unlisted),
    row<intent::Answer>("check", read_solve, anyone, unlisted),
    row<intent::Steps>("steps", read_steps, anyone, unlisted),
    row<intent::Hint>("stuck", read_stuck, anyone, unlisted),
    row<intent::Hint>("no_spoilers", read_remark, anyone, unlisted),
    row<intent::Next>("next", read_next, by_role, unlisted),
    row<intent::Impossible>("impossible", bare<intent::Impossible>, anyone, unlisted),
    row<intent::Skip>("answer", read_give_up, by_role, unlisted),
    row<intent::Skip>("cannot", read_cannot, by_role, unlisted),
    row<Help>("tips", read_tips, anyone, unlisted),
    row<intent::Daily>("yesterday", read_daily, anyone, unlisted),
    row<intent::Play>("practice", read_practice, anyone, unlisted),
    row<intent::Play>("review", read_review, anyone, unlisted),
    row<intent::Worksheet>("worksheet", read_worksheet, anyone, unlisted),
    row<intent::Undo>("undo", bare<intent::Undo>, anyone, unlisted),
    row<intent::Room>("room", bare<intent::Room>, anyone, unlisted),
    row<intent::Name>("name", read_name, anyone, unlisted),
    row<intent::Forget>("forget", read_forget, anyone, unlisted),
    row<intent::NewSeason>("new_season", read_new_season, admins, unlisted),
};

}  // namespace

std::optional<Meaning> read_command(const Command& command, const Context& context) {
  if (command.name.empty()) return read_solve(command, context);
  const auto* found = std::ranges::find(command_table, command.name, &CommandRow::name);
  return found == command_table.end() ? std::nullopt : found->parse(command, context);
}

Access access_of(const game::Intent& wanted, const game::ChatState& state, bool in_room) {
  if (std::holds_alternative<intent::Play>(wanted)) {
    return in_room || state.settings.admins_start ? by_role : anyone;
  }
  if (std::holds_alternative<intent::Hint>(wanted)) {
    return !in_room && state.round && state.round->hints > 0 ? by_role : anyone;
  }
  // Anyone may look at the settings.
  const auto* set = std::get_if<intent::Set>(&wanted);
  if (set != nullptr && *set == intent::Set{}) return anyone;
  const auto* found = std::ranges::find(command_table, wanted.index(), &CommandRow::intent);
  return found == command_table.end() ? anyone : found->access;
}

}  // namespace bot24::reading

std::vector<std::string> bot24::wording::menu_commands() {
  using namespace reading;
  std::vector<std::string> names;
  for (const auto& command : command_table) {
    if (command.menu == listed) names.emplace_back(command.name);
  }
  return names;
}
