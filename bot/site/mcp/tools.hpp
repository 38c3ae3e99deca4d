#pragma once

#include <boost/json.hpp>

#include "bot/reading/reader.hpp"

namespace bot24::site::mcp {

/// `solve`, `check`, `hint` and `deal`, which `tools.json` describes. Called from any thread.
class Tools {
 public:
  /// The reader must outlive it.
  explicit Tools(const reading::Reader& reader);

  const boost::json::array& list() const { return list_; }

  /// A JSON object, or nothing for an unknown tool. Throws std::invalid_argument, with a line that
  /// says how to mend the arguments. It may take a long search.
  std::optional<std::string> call(std::string_view name,
                                  const boost::json::object& arguments) const;

 private:
  const reading::Reader& reader_;
  const boost::json::array list_;
};

}  // namespace bot24::site::mcp
