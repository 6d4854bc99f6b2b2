# Newest first. A story's `pages` are Markdown; `hue` colours its picture.
- slug: ferry-returns
  title: Old ferry returns while the bridge is mended
  section: Harbour
  published: 2026-03-14T07:30:00Z
  hue: 205
  summary: After nine years in a shed, the Curlew is carrying cars across the estuary again.
  caption: The Curlew leaves the north quay on her first crossing.
  pages:
    - |
      The Curlew cast off from the north quay at seven this morning with eleven cars, a milk lorry and a brass band on
      board. She will run every half hour until engineers have replaced the bearings under the middle span of the
      bridge, which is expected to take until the autumn.

      Volunteers spent the winter scraping her hull and rebuilding both engines from parts found in three counties. The
      harbour office says that she passed her inspection at the first attempt, although the tea urn did not.

      ## When she sails

      | Leaves | First boat | Last boat |
      |---|---|---|
      | North quay | 07:00 | 21:30 |
      | Saltings slip | 07:15 | 21:45 |

      Bicycles and dogs travel free. At the lowest spring tides the ramp cannot reach the slip, so a few crossings will
      be cancelled each month; they are listed with the [new tide tables](/news/tide-tables).
- slug: lighthouse-lens
  title: How the lighthouse got its lens back
  section: Features
  published: 2026-03-13T16:00:00Z
  hue: 265
  summary: Four hundred glass prisms went missing in 1962. They have turned up one windowsill at a time.
  caption: The light on Gannet Point, seen from the sea wall.
  pages:
    - |
      When the light on Gannet Point was made automatic, its great lens was taken apart, packed in straw and left on
      the quay for a museum that never came to collect it. By the end of that summer the crates were empty, and nearly
      every house in the town had a new doorstop.

      Three years ago the lighthouse trust put a basket outside the library, with a notice promising that no questions
      would be asked. The first prism arrived that night, wrapped in a tea towel. Within a month the basket had been
      replaced by a wheelbarrow.

      Each piece was ground for one place in the frame, and none of them was numbered. The restorers had to measure the
      angle of every face, then compare it with the maker's drawings, which had survived as the lining of a drawer.
    - |
      ## The last eleven

      By last spring only eleven prisms were missing. Seven were found in the wall of a greenhouse, three came back by
      post from overseas, and the last had spent sixty years holding down the minutes of the lighthouse trust itself.

      > We had been looking at it during every meeting about where it could be.

      The finished lens weighs two tonnes and turns at the push of a finger. It will be lit on the first Saturday of
      every month, pointing inland so as not to confuse the shipping, and visitors may climb the tower in groups of six.
- slug: seal-count
  title: Seal count passes five hundred for the first time
  section: Nature
  published: 2026-03-12T09:15:00Z
  hue: 165
  summary: Cleaner water and a quieter sandbank have doubled the colony in ten years.
  caption: The outer sandbank at low water.
  pages:
    - |
      Wardens counted 512 grey seals on the outer sandbank this week, the most since records began. Ninety of them were
      pups born over the winter, and all but a handful have now lost their white coats and taken to the water.

      The count is made from photographs taken by a kite, which disturbs the animals less than a boat does. Three
      volunteers mark each picture separately, and any shape that they disagree about is presumed to be a rock.

      ## Watching them safely

      - Stay at least a hundred metres away, and further if a seal looks up.
      - Keep dogs on a lead along the whole of the point.
      - Never stand between a seal and the sea.

      The hide on the sea wall is open from dawn to dusk, and has two telescopes that anyone may use.
- slug: tide-tables
  title: Tide tables are now open data
  section: Harbour
  published: 2026-03-11T11:00:00Z
  hue: 190
  summary: The harbour office has published a century of readings, and a tool for asking about them.
  caption: The tide gauge has stood on the same pile since 1921.
  pages:
    - |
      Every reading taken by the harbour's tide gauge since 1921 can now be downloaded free of charge. The early years
      were copied from paper drums by pupils of the high school, who report that the winter of 1947 smells of herring.

      The office has also released `tides`, a small program that predicts high and low water for any day, and says
      whether the ferry will be able to reach the slip.

      ```
      $ tides saturday
        high  05:42  4.8 m
        low   11:58  0.3 m  no ferry
      ```

      The readings show that an ordinary high tide is nineteen centimetres higher than it was a century ago, a figure
      that the council has used in its design for the [new sea wall](/news/sea-wall).
- slug: sea-wall
  title: Council chooses a marsh over a taller sea wall
  section: Town
  published: 2026-03-10T19:45:00Z
  hue: 95
  summary: Forty hectares of pasture will be given back to the tide to protect the lower town.
  caption: The fields at Saltings, which will flood twice a day.
  pages:
    - |
      The council voted last night to move the sea wall half a mile inland rather than raise it. The fields in front of
      the new bank will become salt marsh, which takes the force out of storm waves and costs almost nothing to maintain.

      A taller wall on the present line would have cost three times as much, and would have hidden the sea from every
      ground floor on the front. The farm that owns the fields will graze sheep on the marsh once it has grown.

      Work begins in June with the digging of creeks, copied from an aerial photograph taken before the land was
      drained. The coast path will stay open throughout, and will end up about ten minutes longer.
- slug: night-market
  title: Night market moves into the old net loft
  section: Town
  published: 2026-03-09T13:20:00Z
  hue: 20
  summary: Thirty stalls will have a roof for the first time, and Fridays will no longer depend on the wind.
  caption: Evening over the fish dock.
  pages:
    - |
      The Friday night market will reopen next month in the net loft above the fish dock, after a winter in which seven
      of its twelve evenings were cancelled and one of its gazebos was recovered from the far side of the estuary.

      The loft has stood empty since the last net maker retired. Stallholders have sanded the floor themselves, and kept
      the rows of iron hooks in the beams, from which they intend to hang lamps, onions and a bicycle rack.

      Rents will stay as they are for two years. Four pitches are being held for people who have never traded before,
      and can be booked for a single evening at the library.
- slug: rowing-final
  title: Gig crew wins the county final by half an oar
  section: Sport
  published: 2026-03-08T17:05:00Z
  hue: 345
  summary: The result took twenty minutes, two photographs and a ruler to decide.
  caption: The course, from the finishing line.
  pages:
    - |
      The town's gig crew are county champions for the first time in thirty years, after making up three lengths in the
      last quarter of a mile. Both boats crossed the line so close together that each crew cheered the other.

      They had rounded the outer buoy in fourth place, then left the rest of the fleet to steer close under the sea wall,
      where the ebb runs slowest. The coxswain said afterwards that this had been mostly on purpose.

      The crew now goes on to the national regatta in May. The club needs a trailer to get the boat there, and will be
      selling crab sandwiches on the quay every Sunday until it has one.
- slug: library-boat
  title: Library boat adds two islands to its round
  section: Town
  published: 2026-03-07T10:00:00Z
  hue: 45
  summary: Nineteen more readers will get a visit every other Thursday, weather allowing.
  caption: The outer islands on a calm morning.
  pages:
    - |
      The library boat will call at both of the outer islands from April, thanks to a new engine that cuts an hour from
      its round. It carries two thousand books, a printer and, by long custom, everybody's prescriptions.

      Islanders have until now had their books sent out with the post, in a barrel. The library says that losses were
      low, but that readers missed being able to choose something that they had not known they wanted.

      Loans on the boat last for six weeks, and no fine is charged for any day on which there was a gale warning. Last
      year that came to a hundred and four days.
- slug: oyster-beds
  title: Native oysters are breeding in the estuary again
  section: Nature
  published: 2026-03-06T08:40:00Z
  hue: 230
  summary: Divers have found young oysters a mile from the reef that was laid for them.
  caption: Buoys mark the new reef.
  pages:
    - |
      Native oysters have bred in the estuary for the first time in living memory. Divers inspecting the ferry's
      moorings found dozens of them, each the size of a thumbnail, a mile upstream of the reef that was laid four years ago.

      The reef was built from eighty tonnes of empty shells, collected from restaurants along the coast and left to
      weather behind the boatyard. A grown oyster filters a bathful of water a day, and the channel is already clearer.

      Nobody will be allowed to eat them for at least ten years. The wardens ask anyone who finds one on an anchor or a
      chain to photograph it, note the place and put it back.
