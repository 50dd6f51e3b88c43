#!/bin/sh
# spvkit edit as users run it. Takes the build folder.
. "$(dirname "$0")/support/expect.sh"

cp "$modules/editable.spvasm" in.spvasm
spvkit as --target-env spv1.3 in.spvasm -o in.spv || exit 1
sed 's/OpLoad %image %albedo/OpLoad %float %albedo/' in.spvasm >bad.spvasm
spvkit as --target-env spv1.3 bad.spvasm -o bad.spv || exit 1

expect 0 'switch-set=SET:SET' spvkit edit --help
expect 2 'name a file' spvkit edit --strip all -o x.spv
expect 2 "no edit is named 'strip-some'" spvkit edit --strip some in.spv -o x.spv
expect 2 "no edit is named 'polish'" spvkit edit --apply polish in.spv -o x.spv
expect 2 "rebind takes .*, not '0:1=2'" spvkit edit --rebind 0:1=2 in.spv -o x.spv
expect 2 'takes no argument' spvkit edit --apply compact-ids=1 in.spv -o x.spv
expect 2 absent.spv spvkit edit absent.spv -o x.spv

expect 0 '' spvkit edit in.spv -o same.spv
holds cmp in.spv same.spv
spvkit edit --target-env spv1.3 --strip debug - <in.spvasm >piped.spv
holds lacks piped.spv OpName

# The order of the flags does not matter: names are used before they go, and moves act at once.
expect 0 '' spvkit edit --trim-capabilities --strip all --rebind albedo=0:1 --rename-entry paint=main \
  --canonical-ids --rebind=0:1=0:0 --keep-entry paint --relocate out:0=3 in.spv -o one.spv
expect 0 '' spvkit edit --keep-entry paint --rename-entry paint=main --rebind albedo=0:1 \
  --rebind 0:1=0:0 --relocate out:0=3 --strip all --trim-capabilities --canonical-ids in.spv -o two.spv
holds cmp one.spv two.spv
expect 0 '' spvkit val --target-env vulkan1.1 one.spv
holds shows one.spv 'Location 3'
holds shows one.spv '"main"'
holds lacks one.spv Float64
holds lacks one.spv GLCompute

expect 0 '' spvkit edit --move-set 0=4 --shift-set 0=10 --compact-ids in.spv -o moved.spv
holds shows moved.spv 'albedo DescriptorSet 4'
holds shows moved.spv 'normals Binding 11'
expect 0 '' spvkit edit --apply switch-set=0:7 in.spv -o moved.spv
holds shows moved.spv 'albedo DescriptorSet 7'

# A failure leaves the output as it was.
echo kept >kept.spv
expect 1 edit-clash spvkit edit --rebind albedo=0:1 in.spv -o kept.spv
expect 1 '"edit-missing"' spvkit edit --format json --rebind albino=0:9 in.spv -o kept.spv
expect 1 'there is "paint"' spvkit edit --keep-entry main in.spv -o kept.spv
expect 1 error spvkit edit --strip all bad.spv -o kept.spv
expect 1 'bad.spvasm:[0-9]' spvkit edit --target-env spv1.3 --strip all bad.spvasm -o kept.spv
holds grep -q kept kept.spv
expect 0 '' spvkit edit --no-validate --strip all bad.spv -o unchecked.spv
expect 0 '' spvkit edit --ignore-missing --rebind albino=0:9 in.spv -o same.spv
holds cmp in.spv same.spv

mkdir shaders && cp in.spv shaders/a.spv && cp in.spv shaders/b.spv
expect 0 '2 edited' spvkit edit --strip debug shaders -o stripped
holds lacks stripped/b.spv OpName

[ $failures = 0 ]
