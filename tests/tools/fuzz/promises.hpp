#pragma once

#include <string_view>

#include "bot/chat/message.hpp"
#include "bot/reading/reader.hpp"
#include "bot/wording/reply_writer.hpp"

/// What must hold in more than one target.
namespace bot24::fuzz {

/// Aborts, naming the promise and showing the `evidence`, unless it is `kept`.
void require(bool kept, std::string_view promise, std::string_view evidence = {});

const wording::Catalogues& catalogues();
const reading::Reader& reader();

/// With the room of WeChat, which has the least.
wording::ReplyWriter writer_of(std::string_view language, bool group);

/// It is text, fits the writer's limit, and reaches a WeChat reader unbroken.
void require_sendable(const chat::Reply& reply);

/// Its ids can be keys in either database, and its user's name can be stored.
void require_storable(const chat::Message& message);
void require_storable_name(std::string_view name);

}  // namespace bot24::fuzz
