// The states of awareness are a part of the policy's vocabulary, since tuning may depend on them.
#pragma once

#include "policy/state.hpp"
