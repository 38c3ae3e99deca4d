#pragma once

#include "bot/store/store.hpp"

namespace bot24::store::postgres {
std::unique_ptr<Store> open(const Options& options);
}

namespace bot24::store::sqlite {
std::unique_ptr<Store> open(const Options& options);
}
