<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="dungeon" tilewidth="8" tileheight="16" tilecount="21" columns="7">
 <image source="../art/tiles.png" width="56" height="48"/>
 <tile id="0" type="floor"/>
 <tile id="1" type="wall"/>
 <tile id="2" type="wall"/>
 <tile id="3" type="wall"/>
 <tile id="4" type="door"/>
 <tile id="5" type="sealed"/>
 <tile id="6" type="exit"/>
 <tile id="7" type="key"/>
 <tile id="8" type="food"/>
 <tile id="9" type="gold"/>
 <tile id="10" type="potion"/>
 <tile id="11" type="grave"/>
 <tile id="12" type="hut"/>
 <tile id="13" type="roost"/>
 <tile id="14" type="pit"/>
 <tile id="15" type="burning"/>
 <tile id="16" type="start"/>
 <tile id="17" type="ghost"/>
 <tile id="18" type="grunt"/>
 <tile id="19" type="bat"/>
 <tile id="20" type="demon"/>
</tileset>
