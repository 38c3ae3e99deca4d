#pragma once

#include "bot/commands/table.hpp"

namespace bot24::test {

/// The built-in ones.
inline const wording::Catalogues& catalogues() {
  static const wording::Catalogues built_in;
  return built_in;
}

inline const reading::Reader& reader() {
  static const auto shared = commands::make_reader(catalogues());
  return shared;
}

}  // namespace bot24::test
