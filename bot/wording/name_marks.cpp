#include "bot/wording/name_marks.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

namespace bot24::wording {

// No name has a control character, so none can pass for a mark.
std::string name_mark(std::size_t place) { return fmt::format("\x02{}\x03", place); }

void fill_in_names(chat::Reply& reply,
                   const std::function<std::string(const std::string& id)>& name_of) {
  for (std::size_t place = 0; reply.people && place < reply.people->size(); ++place) {
    const std::string mark = name_mark(place);
    const std::string name = name_of(reply.people->at(place));
    boost::replace_all(reply.text, mark, name);
    if (reply.brief) boost::replace_all(*reply.brief, mark, name);
    if (reply.with_addressee) boost::replace_all(*reply.with_addressee, mark, name);
  }
  if (!reply.entries) return;
  for (auto& entry : *reply.entries) entry.name = name_of(entry.user);
}

}  // namespace bot24::wording
