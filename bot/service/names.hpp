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
                                            const game::Chat& room, const store::NameHolder& person,
                                            const game::Player& record);

/// Empty if the chat may see none of their names. A room sees their seat's, a group the one that
/// they chose or else their nickname there, and a direct chat only a chosen one.
std::string shown_name(const Context& context, const game::Chat& chat, const store::Identity& who);

/// A visitor of the page is known by their own id, and anyone else as `platform:id`.
std::string id_across_platforms(const Context& context, const std::string& platform,
                                const std::string& user);
bool is_banned_anywhere(store::Transaction& tables, const Context& context, const std::string& id);

/// The id by which any chat's reply can name a visitor, as that room does.
std::string id_of_seat(const std::string& room, const std::string& visitor);

/// By id.
using Identities = std::map<std::string, store::Identity>;

/// Puts the names that the chat may see now into its replies. It looks up all who are not `known`.
void show_names(store::Transaction& tables, const Context& context, const game::Chat& chat,
                chat::Replies& replies, Identities known = {});

/// Every name that is stored for a player, whoever may see it: first the chosen one, if any.
std::vector<std::string> all_names(store::Transaction& tables, const std::string& platform,
                                   const std::string& user, const game::Player& record);

/// With the store's secret, which the first start makes. Waits for the store, and throws if that
/// fails.
wording::Tags load_tags(store::Store& store);

/// Gives each name that was chosen before names were unique to its best player. The others get a
/// number after it. Waits for the store, and throws if that fails.
void claim_old_names(const Context& context);

/// The rooms that may show the player's name: where they have a seat, or have played and left.
std::vector<game::Chat> rooms_showing(store::Transaction& tables, const Context& context,
                                      const std::string& platform, const std::string& user);

/// Whether an id across platforms is that of one of the page's visitors.
inline bool is_visitor(const std::string& id) {
  return !id.empty() && id.find(':') == std::string::npos;
}

}  // namespace bot24::service
