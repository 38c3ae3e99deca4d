#pragma once

#include <boost/describe.hpp>

namespace bot24::game {

/// A way of thinking that solves many hands. A hand is taught by the first that works for it. Each
/// has a rule in `lesson.cpp`, and its words in the catalogues' `method.<name>`. The names are
/// stored.
BOOST_DEFINE_ENUM_CLASS(Method, product, sum, adjustment, spare_numbers, quotient, two_factors,
                        backwards, fraction)

}  // namespace bot24::game
