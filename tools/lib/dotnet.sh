# shellcheck shell=bash
# Builds the projects under engines/csharp into build-csharp. Sourced, not run.

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false

# Sets `dotnet` to the program. Debian has no .NET SDK, so one that is missing comes from conda-forge.
require_dotnet() {
  dotnet=$(command -v dotnet) && [[ -n $("$dotnet" --list-sdks) ]] && return
  dotnet=$PWD/build-csharp/sdk/lib/dotnet/dotnet
  [[ -x $dotnet ]] && return
  command -v micromamba >/dev/null &&
    micromamba create --quiet --yes --prefix "$PWD/build-csharp/sdk" --channel conda-forge dotnet-sdk >&2 &&
    return
  echo "C# was NOT built, which is not a pass: put the .NET SDK (8 or later) or micromamba on the PATH." >&2
  return 1
}

# build_csharp PROJECT: warnings, the analysers' findings and wrong formatting are errors.
build_csharp() {
  require_dotnet
  "$dotnet" build "engines/csharp/$1" --configuration Release --verbosity quiet --disable-build-servers
}
