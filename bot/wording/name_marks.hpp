#pragma once

#include <functional>

#include "bot/chat/reply.hpp"

/// A reply is worded and stored with marks in place of names. They are filled in each time that it
/// is shown, since a name can be changed, hidden or blocked meanwhile.
namespace bot24::wording {

/// Stands for the person at that place among a reply's `people`.
std::string name_mark(std::size_t place);

/// `name_of` gives what the chat is to call the person with that id.
void fill_in_names(chat::Reply& reply,
                   const std::function<std::string(const std::string& id)>& name_of);

}  // namespace bot24::wording
