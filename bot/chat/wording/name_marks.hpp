#pragma once

#include <functional>

#include "bot/chat/catalogue.hpp"
#include "bot/chat/reply.hpp"

/// A reply is worded and stored with marks in place of names. They are filled in each time that it
/// is shown, since a name can be changed, hidden or blocked meanwhile.
namespace bot24::chat {

/// Stands for the person at that place among a reply's `people`.
std::string name_mark(std::size_t place);

/// The name itself, or for an empty one `Player 3f9a`, which shows no part of the id.
std::string name_or_tag(const std::string& name, const std::string& id, const Catalogue& catalogue);
/// The `3f9a` of that.
std::string tag_of(std::string_view id);

/// `name_of` gives what the chat may see of a player's name, which may be nothing.
void fill_in_names(Reply& reply, const Catalogue& catalogue,
                   const std::function<std::string(const std::string& id)>& name_of);

}  // namespace bot24::chat
