#include "bot/chat/wording/name_marks.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/crc.hpp>

namespace bot24::chat {

// No name has a control character, so none can pass for a mark.
std::string name_mark(std::size_t place) { return fmt::format("\x02{}\x03", place); }

std::string name_or_tag(const std::string& name, const std::string& id,
                        const Catalogue& catalogue) {
  if (!name.empty()) return name;
  if (id.empty()) return catalogue.say("common.someone");
  return catalogue.say("common.player", {{"tag", tag_of(id)}});
}

std::string tag_of(std::string_view id) {
  boost::crc_16_type checksum;
  checksum.process_bytes(id.data(), id.size());
  return fmt::format("{:04x}", checksum.checksum());
}

void fill_in_names(Reply& reply, const Catalogue& catalogue,
                   const std::function<std::string(const std::string& id)>& name_of) {
  const auto shown = [&](const std::string& id) { return name_or_tag(name_of(id), id, catalogue); };
  for (std::size_t place = 0; reply.people && place < reply.people->size(); ++place) {
    const std::string mark = name_mark(place);
    const std::string name = shown(reply.people->at(place));
    boost::replace_all(reply.text, mark, name);
    if (reply.brief) boost::replace_all(*reply.brief, mark, name);
    if (reply.with_addressee) boost::replace_all(*reply.with_addressee, mark, name);
  }
  if (!reply.entries) return;
  for (auto& entry : *reply.entries) entry.name = shown(entry.user);
}

}  // namespace bot24::chat
