#pragma once

#include "bot/service/context.hpp"

/// Which names may be had, and who sees them. That is decided whenever a name is shown, since the
/// owner's settings can change after it was chosen.
namespace bot24::service {

/// Why this player may not go by the name, leaving aside whether someone else holds it.
std::optional<game::NameRefusal> objection_to(const std::string& name, const game::Player& player,
                                              const Context& context);

/// Makes it theirs alone: in a room, or with an empty `room` on the platform's public ranking.
std::optional<game::NameRefusal> claim_name(store::Transaction& tables, const Context& context,
                                            const game::Chat& room, const game::Person& person,
                                            const game::Player& record);

/// Empty if the chat may see none of their names. A direct chat sees only a chosen one.
std::string shown_name(store::Transaction& tables, const Context& context, const game::Chat& chat,
                       const std::string& user, const game::Player& record);

/// A chat's ranking, with the names that it may see.
std::vector<game::Standing> named_ranking(store::Transaction& tables, const Context& context,
                                          const game::Chat& chat, game::Period period,
                                          game::Date today, std::size_t limit);

/// Gives each name that was chosen before names were unique to its best player. The others get a
/// number after it. Waits for the store, and throws if that fails.
void claim_old_names(const Context& context);

}  // namespace bot24::service
